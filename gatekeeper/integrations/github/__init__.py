"""What is particular to GitHub: its API, its workflows and its repository settings."""
