"""What the launcher has one of. A screen is given only those of them that it uses."""

from collections.abc import Callable
from typing import NamedTuple

from typein._files.memory import Memory
from typein._games.config import Tune
from typein._play.bot_process import BotProcess
from typein._toolkit.screen import Ui
from typein._user.arcade import Arcade
from typein._user.seating import Seating
from typein._user.storage import Storage

Beep = Callable[[Tune], None]


class Services(NamedTuple):
    ui: Ui
    arcade: Arcade
    storage: Storage
    bot_process: BotProcess
    memory: Memory
    beep: Beep
    seating: Seating
