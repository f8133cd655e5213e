#!/bin/sh
# Chromium, in which the tests open the pages, and axe, which checks their accessibility.
set -eu
tools="$(cd "$(dirname "$0")/../.." && pwd)/.tools"
as_root=$([ "$(id -u)" = 0 ] || echo sudo)

if ! command -v chromium >/dev/null; then
    $as_root apt-get -qq update
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install -y \
        --no-install-recommends chromium fonts-inter fonts-dejavu-core >/dev/null
fi

[ -x "$tools/node/bin/npm" ] || "$(dirname "$0")/gitlab.sh"
[ -f "$tools/axe/node_modules/axe-core/axe.min.js" ] ||
    PATH="$tools/node/bin:$PATH" npm install --silent --prefix "$tools/axe" axe-core@4.10.3
