"""Files as data: what a path holds, how a view differs from its workspace, and making those changes."""
