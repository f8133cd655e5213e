"""Programs that some tests need. `.ci/run` installs them."""

import os
import shutil

import pytest


def need(program):
    if not (path := shutil.which(program)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed; .ci/run installs it")
    return path
