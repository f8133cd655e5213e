"""What one reply shows. Whether that is a fault is for a check to say."""
