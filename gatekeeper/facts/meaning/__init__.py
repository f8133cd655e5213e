"""Tell a changed fact from a reworded one. docs/meaning.md gives the ideas."""
