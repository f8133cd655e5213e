"""Runs first in the sandbox: listens on its loopback, hands the socket out to the relay, and becomes the agent.

Arguments: the descriptor that leads out, the variable for the relay's address, the path in it, and the command.
"""

import os
import signal
import socket
import sys


def main(descriptor: str, variable: str, path: str, *command: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket(fileno=int(descriptor)) as way_out:
        socket.send_fds(way_out, [b"."], [listener.fileno()])
        os.environ[variable] = f"http://127.0.0.1:{listener.getsockname()[1]}{path}"
    # Python ignores these two, and the agent would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except OSError as problem:
        sys.exit(f"Cannot run {command[0]}: {problem.strerror}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
