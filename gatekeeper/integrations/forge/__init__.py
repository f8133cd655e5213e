"""What Gatekeeper says and does on a forge, written once for GitLab and GitHub."""
