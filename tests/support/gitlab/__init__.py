"""A strict stand-in for GitLab. It follows GitLab's documented behaviour, and refuses any call that it does not know."""
