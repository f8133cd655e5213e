"""HTTP servers on a free loopback port."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class LocalServer(ThreadingHTTPServer):
    """Serves from the moment that it is made until its `with` block ends."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self, handler, tls=None):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def serving(folder):
    return LocalServer(functools.partial(SimpleHTTPRequestHandler, directory=folder))
