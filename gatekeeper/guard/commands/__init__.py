"""Command rules. They read a shell command before it runs, so they advise; the sandbox enforces."""
