"""The viewer on this machine's loopback address."""

import re
import socketserver
import sys
import threading
from collections.abc import Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any

from generator.core.errors import InputError, is_storage_error
from generator.store.files import Location
from generator.store.folder import MEDIA_TYPES, CorpusFolder
from generator.viewer.catalogue import NotFoundError
from generator.viewer.site import HOME, Site

LOOPBACK = "127.0.0.1"
# Refusing other host names stops DNS rebinding. The port is free, since it may be forwarded.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    **MEDIA_TYPES,
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",  # or any web page could load the lists
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class Viewer(socketserver.ThreadingTCPServer):
    """Serves from a thread of its own until `close`, or the end of a `with` block."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use
    request_queue_size = 64

    def __init__(self, site: Site, port: int = 0) -> None:
        self.site = site
        try:
            super().__init__((LOOPBACK, port), _Handler)
        except (OSError, OverflowError) as error:
            raise InputError(
                f"Cannot listen on port {port} ({error}). "
                "Choose another --port, or leave it out to take a free one."
            ) from None
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a browser that has moved on
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Viewer
    timeout = 60

    def do_GET(self) -> None:
        status, kind, body = self._answer()
        self.send_response(status)
        # A picture's name is a hash, so it can be cached. Pages cannot: another corpus may follow.
        keep = "private, max-age=3600" if kind == "jpg" else "no-cache"
        own = {"Content-Type": _TYPES[kind], "Content-Length": len(body), "Cache-Control": keep}
        for name, value in {**_HEADERS, **own}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def _answer(self) -> tuple[HTTPStatus, str, bytes]:
        if not _OWN_HOST.fullmatch(", ".join(self.headers.get_all("Host", []))):
            return HTTPStatus.FORBIDDEN, "txt", f"Open {self.server.url} instead.\n".encode()
        site, path = self.server.site, self.path.partition("?")[0].removeprefix("/") or HOME
        try:
            return HTTPStatus.OK, path.rpartition(".")[2], site.get(path)
        except NotFoundError as error:
            return HTTPStatus.NOT_FOUND, "html", site.problem_page(error)
        except Exception as error:
            if not (isinstance(error, InputError) or is_storage_error(error)):
                raise
            print(f"Error: {error}", file=sys.stderr)
            return HTTPStatus.INTERNAL_SERVER_ERROR, "html", site.problem_page(error)

    def log_message(self, format: str, *args: Any) -> None:
        """A line for each thumbnail would bury the address."""


def view(
    corpus: Location,
    *,
    splits: str | Sequence[str] = (),
    limit: int | None = None,
    port: int = 0,
    unseal: bool = False,
) -> Viewer:
    """Start the viewer, at the result's `url`. Port 0 takes a free one.

    The test split is left out unless `unseal` is true.
    """
    return Viewer(Site(CorpusFolder(corpus), splits, limit, unseal), port)
