"""What the commands for GitLab and GitHub share."""
