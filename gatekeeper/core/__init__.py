"""What every package needs: errors, files, HTTP and text."""
