#!/bin/sh
# podman, a registry, and the files of a small base image with Python, so that the tests need no image from outside.
set -eu
tools="$(cd "$(dirname "$0")/../.." && pwd)/.tools"
as_root=$([ "$(id -u)" = 0 ] || echo sudo)

if ! { command -v podman && command -v runc && command -v docker-registry && command -v slirp4netns; } >/dev/null; then
    $as_root apt-get -qq update
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install -y \
        --no-install-recommends podman runc docker-registry slirp4netns >/dev/null
fi

if [ ! -f "$tools/python-rootfs.tar" ]; then
    mkdir -p "$tools"
    scratch="$(mktemp -d)"
    trap 'rm -rf "$scratch"' EXIT
    chmod 777 "$scratch"
    cd "$scratch"
    apt-cache depends --recurse --important python3 busybox-static | grep '^[a-z]' | xargs apt-get -qq download
    # Packages put their files in /bin or /usr/bin, and expect both to be one folder.
    for folder in bin lib lib64 sbin; do
        mkdir -p "root/usr/$folder"
        ln -s "usr/$folder" "root/$folder"
    done
    for package in *.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C root
    done
    ln -s python3 root/usr/bin/python
    ln -s busybox root/usr/bin/sh
    tar -cf "$tools/python-rootfs.partial" --exclude=./usr/share -C root .
    mv "$tools/python-rootfs.partial" "$tools/python-rootfs.tar"
fi
