"""A strict stand-in for GitLab. It follows the documented behaviour, and refuses any call that it does not know."""
