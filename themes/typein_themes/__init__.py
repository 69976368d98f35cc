"""The bundled themes. `arcade.toml` holds the pixel font, and every other theme inherits it."""

from pathlib import Path

from typein import hookimpl

__all__: list[str] = []


@hookimpl
def typein_themes() -> list[Path]:
    return sorted(Path(__file__).parent.glob("*.toml"))
