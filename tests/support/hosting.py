"""A loopback host that behaves like GitHub Pages: a sub-path, gzip, and ten minutes of caching."""

import functools
import gzip
import mimetypes
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

FOLDER = "/some/project/"
TYPES = {".mjs": "text/javascript", ".js": "text/javascript", ".wasm": "application/wasm"}
compress = functools.cache(gzip.compress)


class Host:
    """Serves `files`, which a test may change at any time. `bits` a second are shared by all."""

    def __init__(self, files, bits=None):
        self.files, self.bits = dict(files), bits
        self.sent, self.requests, self.posts = 0, [], []
        self._line, self._free_at = threading.Lock(), 0.0
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_Handler, self))
        self.url = f"http://127.0.0.1:{self._server.server_port}{FOLDER}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def asset(self, name):
        return next(path for path in self.files if path.startswith(f"assets/{name}-"))

    def account(self, size):
        with self._line:
            self.sent += size
            if not self.bits:
                return
            self._free_at = max(self._free_at, time.monotonic() - 0.005) + 8 * size / self.bits
            until = self._free_at
        time.sleep(max(until - time.monotonic(), 0))


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, host, *rest):
        self.host = host
        super().__init__(*rest)

    def do_GET(self):
        path = self.path.partition("?")[0].removeprefix(FOLDER) or "index.html"
        self.host.requests.append(path)
        content = self.host.files.get(path)
        if content is None:
            self.send_error(404)
            return
        kind = TYPES.get("." + path.rpartition(".")[2]) or mimetypes.guess_type(path)[0] or "x/y"
        self.send_response(200)
        if kind.startswith("text/") or kind in ("application/wasm", "application/json"):
            content = compress(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        try:
            for start in range(0, len(content), 1 << 15):
                chunk = content[start : start + (1 << 15)]
                self.host.account(len(chunk))
                self.wfile.write(chunk)
        except ConnectionError:
            pass

    def do_POST(self):
        self.host.posts.append(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass
