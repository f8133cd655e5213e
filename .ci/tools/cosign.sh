#!/bin/sh
# cosign, which the tests use as an outside verifier of certificates.
set -eu
tools="$(cd "$(dirname "$0")/../.." && pwd)/.tools"
[ -x "$tools/cosign/bin/cosign" ] || micromamba create -q -y -p "$tools/cosign" -c conda-forge cosign=3.0.4
mkdir -p "$tools/bin"
ln -sf ../cosign/bin/cosign "$tools/bin/cosign"
