"""The life cycle, one workflow a file. The command line and the Python API both call these."""
