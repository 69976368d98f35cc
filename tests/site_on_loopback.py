"""A web site of the test's own, and catalogues to put on it."""

import json
import ssl
import threading
from base64 import b64encode
from contextlib import contextmanager, suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from samples import run, write

ARENA = b'id = "pit"\nextends = "explosion"\ntitle = "The Pit"\n'


def entry(content=ARENA, **changes):
    """Return a catalogue's entry, which holds its content unless it is given an address."""
    fields = {
        "name": "pit",
        "title": "The Pit",
        "kind": "variant",
        "has_code": False,
        "size": len(content),
        "sha256": sha256(content).hexdigest(),
    }
    if "address" not in changes:
        fields["data"] = b64encode(content).decode()
    return fields | changes


def catalogue_file(*entries, **changes):
    fields = {"format": "typein-catalogue", "version": 1, "title": "Club", "entries": entries}
    return json.dumps(fields | changes).encode()


class Handler(BaseHTTPRequestHandler):
    """Serves the site's `pages`. Each is bytes, or a function that answers in its own way."""

    def do_GET(self):
        self.server.asked.append(self.path)
        page = self.server.pages.get(self.path)
        with suppress(OSError):  # the launcher may have hung up
            if page is None:
                self.send_error(404)
            elif callable(page):
                page(self)
            else:
                self.answer(page, len(page))

    def answer(self, data, content_length=None):
        self.send_response(200)
        if content_length is not None:
            self.send_header("Content-Length", str(content_length))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *ignored):
        pass


def stalling(handler):
    """Send half of the file, and then nothing until the test is over."""
    handler.answer(ARENA[: len(ARENA) // 2], len(ARENA))
    handler.server.is_over.wait()


def make_certificate(folder):
    """Write a file with a new certificate for 127.0.0.1 and its key, and return its path."""
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=site -keyout - -out -"
    return write(folder / "site.pem", run(*make.split(), "-addext", "subjectAltName=IP:127.0.0.1"))


@contextmanager
def serving(monkeypatch, certificate=None):
    """Yield a running site. Given a file with a certificate and its key, it speaks HTTPS."""
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        site.pages = {}
        site.asked = []
        site.is_over = threading.Event()
        scheme = "https" if certificate else "http"
        site.address = f"{scheme}://127.0.0.1:{site.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            site.socket = context.wrap_socket(site.socket, server_side=True)
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield site
        finally:
            site.is_over.set()
            site.shutdown()
