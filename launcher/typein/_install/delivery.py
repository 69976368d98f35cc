"""Getting an offer's file, and holding it to what its catalogue said of it."""

import base64
import hashlib
from pathlib import Path
from urllib.parse import urljoin

from typein._files.errors import Refusal
from typein._install.catalogue import is_web_address
from typein._install.job import Job
from typein._install.shelf import Listed, fetch
from typein._install.stock import describe_wheel, is_wheel
from typein._language.words import tr


def deliver(job: Job, listed: Listed) -> bytes:
    offer = listed.offer
    job.report(tr("Fetching {title}", title=offer.title))
    try:
        data = (
            fetch(job, _place(listed), offer.size)
            if offer.address
            else base64.b64decode(offer.data)
        )
    except ValueError:
        data = b""
    if hashlib.sha256(data).hexdigest() != offer.sha256:
        raise Refusal(
            tr(
                "{title} was not installed: its file does not have the SHA-256 that the "
                "catalogue gives. Check for updates, and try again.",
                title=offer.title,
            )
        )
    if is_wheel(data) and not offer.has_code:
        raise Refusal(
            tr(
                "{title} was not installed: it holds program code, though its catalogue says "
                "that it has none.",
                title=offer.title,
            )
        )
    if offer.has_code:
        refuse_impostor(listed, describe_wheel(data, offer.title).name)
    return data


def refuse_impostor(listed: Listed, true_name: str) -> None:
    """Under another name, it could replace something that the player did not choose."""
    offer = listed.offer
    if true_name != offer.name:
        raise Refusal(
            tr(
                "{title} was not installed: its catalogue calls it '{name}', but it is "
                "'{true_name}'.",
                title=offer.title,
                name=offer.name,
                true_name=true_name,
            )
        )


def _place(listed: Listed) -> str:
    address, catalogue = listed.offer.address, listed.catalogue.source
    if is_web_address(address):
        return address
    if is_web_address(catalogue):
        return urljoin(catalogue, address)
    return str(Path(catalogue).with_name(address))
