"""Tell a changed fact from a reworded one. docs/how-it-works/meaning.md gives the ideas."""
