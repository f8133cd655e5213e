"""The archive for an auditor: writing it, and checking it offline."""
