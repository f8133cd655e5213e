#!/bin/sh
# The libraries of the `entailment` extra, for the tests that build and load a tiny model. No model is downloaded.
set -eu
cd "$(dirname "$0")/../.."
[ -d .venv ] || python3 -m venv .venv
.venv/bin/pip install --quiet --disable-pip-version-check torch==2.13.0 --editable '.[entailment]'
