"""Serves a folder on loopback."""

import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        """An asset's name holds its hash, so it may be kept; the rest must be asked for again."""
        keep = "/assets/" in self.path
        self.send_header("Cache-Control", "max-age=600" if keep else "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Silent."""


def main(folder: str, port: str) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", int(port)), partial(Handler, directory=folder))
    except (OSError, ValueError, OverflowError) as error:
        sys.exit(f"Cannot serve on port {port}: {error}. Choose another with --port.")
    print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops the server)", flush=True)
    with suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main(*sys.argv[1:])
