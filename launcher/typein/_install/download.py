"""Fetching a file from the web: with progress, within limits, and until it is cancelled."""

import ssl
import threading
from contextlib import suppress
from http.client import HTTPException, IncompleteRead
from importlib.resources import files
from urllib import request
from urllib.error import HTTPError, URLError

from typein._files.errors import Refusal
from typein._files.product import NAME
from typein._install.job import Job
from typein._language.words import tr
from typein._system.clock import AwakeClock

SECONDS = 300  # for the whole file
SILENT_SECONDS = 20
CHUNK = 1 << 16


def download(job: Job, address: str, limit: int, seconds: float = SECONDS) -> bytes:
    """A socket cannot be woken, so another thread waits on it, and is left behind if need be."""
    job.check()
    transfer, waited = _Transfer(address, limit), AwakeClock()
    transfer.start()
    try:
        while transfer.is_alive():
            transfer.join(0.02)
            job.share = len(transfer.data) / transfer.size if transfer.size else None
            job.check()
            if waited() > seconds:
                raise Refusal(
                    tr("{file}: took too long to download; try again later", file=address)
                )
    finally:
        transfer.is_wanted, job.share = False, None
    if not transfer.is_whole:
        raise Refusal(f"{address}: {transfer.trouble}")
    return bytes(transfer.data)


class _Transfer(threading.Thread):
    def __init__(self, address: str, limit: int) -> None:
        super().__init__(daemon=True)
        self._address, self._limit = address, limit
        self.data, self.size = bytearray(), 0
        self.is_wanted, self.is_whole = True, False
        self.trouble = tr("could not be downloaded")

    def run(self) -> None:
        try:
            self._receive()
            self.is_whole = True
        except (Refusal, OSError, HTTPException, ValueError, OverflowError) as error:
            self.trouble = _cause(error)

    def _receive(self) -> None:
        asking = request.Request(self._address, headers={"User-Agent": NAME})
        with _opener().open(asking, timeout=SILENT_SECONDS) as response:
            self.size = response.length or 0
            while self.is_wanted and max(self.size, len(self.data)) <= self._limit:
                if not (chunk := response.read1(CHUNK)):
                    break
                self.data += chunk
        if max(self.size, len(self.data)) > self._limit:
            limit = f"{self._limit:,}"
            raise Refusal(tr("is larger than the limit of {limit} bytes", limit=limit))
        if len(self.data) < self.size:
            raise IncompleteRead(b"")


def _opener() -> request.OpenerDirector:
    """It speaks only HTTP, wherever a site redirects it."""
    trust = ssl.create_default_context()
    with suppress(OSError, ImportError):  # a bundle's Python may not find the system's authorities
        trust.load_verify_locations(str(files("pip") / "_vendor/certifi/cacert.pem"))
    opener = request.OpenerDirector()
    for handler in (
        request.ProxyHandler(),
        request.HTTPHandler(),
        request.HTTPSHandler(context=trust),
        request.HTTPRedirectHandler(),
        request.HTTPErrorProcessor(),
        request.HTTPDefaultErrorHandler(),
        request.UnknownHandler(),
    ):
        opener.add_handler(handler)
    return opener


def _cause(error: object) -> str:
    match error:
        case Refusal():
            return str(error)
        case HTTPError(code=404 | 410):
            return tr("there is nothing at that address")
        case HTTPError(code=code) if code >= 500:
            return tr("the site is out of order; try again later")
        case HTTPError():
            return tr("the site refused to give it to you")
        case URLError():
            return _cause(error.reason)
        case ssl.SSLCertVerificationError():
            return tr("the site's certificate was not accepted; check this computer's date")
        case IncompleteRead() | ConnectionResetError():
            return tr("the download was cut short; try again")
        case TimeoutError():
            return tr("the site stopped answering; try again later")
        case OSError():
            return tr("the site could not be reached; check that you are online")
    return tr("is not an address that can be downloaded")
