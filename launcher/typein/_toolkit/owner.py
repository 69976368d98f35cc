"""What the shell asks of the program that it runs."""

from collections.abc import Sequence
from typing import Protocol

from typein._files.errors import Refusal


class Owner(Protocol):
    def buzz(self) -> None: ...

    def refused(self, refusal: Refusal) -> None: ...

    def crashed(self, error: BaseException) -> None: ...

    def drawn(self) -> None: ...

    def emptied(self) -> None:
        """The last screen has closed."""

    def command(self, name: str) -> None:
        """One of those that mean the same on any screen."""

    def dropped(self, things: Sequence[str]) -> None: ...

    def pasted(self, text: str, *, is_typing: bool) -> bool:
        """Whether it has a use for the text. If not, the top screen gets it."""

    def ask_to_quit(self) -> None: ...

    def quit(self) -> None: ...
