"""Showing a built site on this computer alone."""

import mimetypes
import os
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from .folder import RECORD
from .programs import BuildError

#: Python's built-in table of file types. `python -m http.server` lets Windows' registry overrule
#: that table. If the registry calls a script plain text, the browser then refuses to run it.
TYPES = mimetypes.MimeTypes()


class Files(SimpleHTTPRequestHandler):
    """Answers a request for a file, with the same type on every computer."""

    def guess_type(self, path: str | os.PathLike[str]) -> str:
        """The media type that belongs to the file's extension."""
        return TYPES.guess_type(path)[0] or "application/octet-stream"

    def handle(self) -> None:
        """Answer a request. A browser that leaves a page drops its downloads, which is no fault."""
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_: Any) -> None:
        """Print nothing, because one visit makes hundreds of requests."""


class Server(ThreadingHTTPServer):
    """Serves a folder on the loopback address, which no other computer can reach."""

    request_queue_size = 128  # JupyterLite asks for a great many files at once.
    allow_reuse_address = os.name != "nt"  # On Windows, it would let two servers share one port.

    def __init__(self, site: Path, port: int, files: type[Files] = Files) -> None:
        super().__init__(("127.0.0.1", port), partial(files, directory=site))
        self.origin = f"http://127.0.0.1:{self.server_port}"


def serve(site: Path, port: int) -> None:
    """Serve a built site until Ctrl-C is pressed."""
    if not (site / RECORD).is_file():
        raise BuildError(f"There is no site in {site}. Build one with `python start.py site`.")
    try:
        server = Server(site, port)
    except (OSError, OverflowError) as problem:
        advice = "Name another, as in `--preview 8001`."
        raise BuildError(f"Port {port} cannot be used ({problem}). {advice}") from None
    with server, suppress(KeyboardInterrupt):
        print(f"Open {server.origin}/ to see the site. Press Ctrl-C here to stop.", flush=True)
        server.serve_forever()
