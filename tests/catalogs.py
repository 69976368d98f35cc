"""Small gettext files, for tests that must not depend on our own translations."""

import io

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from samples import write


def compiled(code, translations):
    catalog = Catalog(locale=code)
    for english, translation in translations.items():
        catalog.add(english, translation)
    write_mo(stream := io.BytesIO(), catalog)
    return stream.getvalue()


def translate(package, code, translations):
    return write(package / "locale" / f"{code}.mo", compiled(code, translations))
