#!/bin/sh
# act, actionlint and zizmor, which run and lint the workflows, and GitHub's OpenAPI description for the stand-in.
set -eu
tools="$(cd "$(dirname "$0")/../.." && pwd)/.tools"
[ -x "$tools/github/bin/zizmor" ] ||
    micromamba create -q -y -p "$tools/github" -c conda-forge act=0.2 actionlint=1.7 nodejs=22 shellcheck zizmor=1.23
mkdir -p "$tools/bin"
for program in act actionlint shellcheck zizmor; do
    ln -sf "../github/bin/$program" "$tools/bin/$program"
done
if [ ! -f "$tools/github/api.github.com.json" ]; then
    cd "$tools/github"
    archive="$(PATH="$PWD/bin:$PATH" npm pack --silent @octokit/openapi@24.0.0)"
    tar -xzf "$archive" --strip-components=2 package/generated/api.github.com.json
    rm "$archive"
fi
