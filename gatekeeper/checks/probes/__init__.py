"""For the checks that ask questions of their own: what they say, and how they weigh the replies."""
