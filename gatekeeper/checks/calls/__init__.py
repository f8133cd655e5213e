"""Tool calls: which are safe, which were meant, and how a run departs from the approved ones."""
