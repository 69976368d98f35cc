"""Controls that play one move as their key goes down, and another as it comes up."""

from typein._user.session import Session


class HeldKeys:
    def __init__(self, session: Session) -> None:
        self._session = session
        # Of each key, or pad's button, that is down.
        self._controls: dict[tuple[str, int], str] = {}

    @property
    def controls(self) -> list[str]:
        return list(dict.fromkeys(self._controls.values()))

    def down(self, key: str, control: str, pad: int = 0) -> bool:
        """Gives whether the control is to act. It does not if another of its keys holds it."""
        if not self._session.round.game.config.controls[control].release:
            return True
        is_first = control not in self._controls.values()
        self._controls[key, pad] = control
        return is_first

    def up(self, key: str, pad: int = 0) -> bool:
        control = self._controls.pop((key, pad), None)
        if control and control not in self._controls.values():
            self._session.release(control)
        return control is not None

    def forget(self) -> None:
        self._controls.clear()
