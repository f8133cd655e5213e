"""From a transcript to a verdict, and to what is still to be asked. Pure."""
