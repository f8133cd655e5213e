#!/bin/sh
# bubblewrap 0.11 or later, for its overlays, and FUSE. Debian 12 has that bubblewrap among its security updates.
set -eu
as_root=$([ "$(id -u)" = 0 ] || echo sudo)

if ! { bwrap --help | grep -q -e --overlay && command -v fusermount3; } >/dev/null 2>&1; then
    $as_root apt-get -qq update
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install -y \
        --no-install-recommends bubblewrap fuse3 >/dev/null
fi
