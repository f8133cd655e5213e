"""File rules at run time: an operation that matches one waits for a person."""
