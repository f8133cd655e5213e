from tests.support.forge.fixtures import *  # noqa: F403
