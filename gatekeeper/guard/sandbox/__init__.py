"""Running a program where it sees only the system and a view of the workspace."""
