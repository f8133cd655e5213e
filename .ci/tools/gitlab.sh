#!/bin/sh
# gitlab-ci-local, which runs the components in the tests, with the Node and rsync that it needs.
set -eu
tools="$(cd "$(dirname "$0")/../.." && pwd)/.tools"
runner="$tools/gitlab-ci-local/node_modules/.bin/gitlab-ci-local"
[ -x "$tools/node/bin/rsync" ] || micromamba create -q -y -p "$tools/node" -c conda-forge nodejs=22 rsync
[ -x "$runner" ] || PATH="$tools/node/bin:$PATH" npm install --silent --prefix "$tools/gitlab-ci-local" gitlab-ci-local@4.75.1
mkdir -p "$tools/bin"
ln -sf ../node/bin/rsync "$tools/bin/rsync"
printf '#!/bin/sh\nexec "%s" "%s" "$@"\n' "$tools/node/bin/node" "$runner" >"$tools/bin/gitlab-ci-local"
chmod +x "$tools/bin/gitlab-ci-local"
