"""A strict stand-in for GitHub. Each request and reply is checked against GitHub's OpenAPI description."""
