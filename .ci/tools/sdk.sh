#!/bin/sh
# The Vercel AI SDK, now and as it was with the older stream, for the routes that the tests serve.
set -eu
tools="$(cd "$(dirname "$0")/../.." && pwd)/.tools"
[ -x "$tools/node/bin/node" ] || micromamba create -q -y -p "$tools/node" -c conda-forge nodejs=22 rsync
[ -d "$tools/ai-sdk/node_modules/ai4" ] || PATH="$tools/node/bin:$PATH" npm install --silent --legacy-peer-deps \
    --prefix "$tools/ai-sdk" ai@6.0.347 ai4@npm:ai@4.3.19 zod@3
mkdir -p "$tools/bin"
printf '#!/bin/sh\nNODE_PATH="%s" exec "%s" "$@"\n' "$tools/ai-sdk/node_modules" "$tools/node/bin/node" >"$tools/bin/node-ai-sdk"
chmod +x "$tools/bin/node-ai-sdk"
