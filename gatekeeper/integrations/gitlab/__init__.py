"""What is particular to GitLab: its API, its pipelines and its project settings."""
