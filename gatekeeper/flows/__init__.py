"""What a user sets out to do, one workflow to a file or folder. Every interface calls these."""
