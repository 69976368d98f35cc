"""The log, which holds the tracebacks that players are spared."""

import logging
from contextlib import suppress
from pathlib import Path

from typein._files.folders import home
from typein._games.guard import log

LARGEST = 256 * 1024  # bytes; one older file of this size is kept too


def log_path() -> Path:
    return home() / "typein.log"


def start_log() -> None:
    log.handlers = [_Logbook()]
    log.propagate = False


class _Logbook(logging.Handler):
    """Opens the file for each entry: most runs write none, and copies can share it."""

    def emit(self, record: logging.LogRecord) -> None:
        from logging.handlers import RotatingFileHandler

        logging.raiseExceptions = False  # a full disk must not put a traceback on the screen
        with suppress(OSError):
            home().mkdir(parents=True, exist_ok=True)
            file = RotatingFileHandler(log_path(), "a", LARGEST, 1, "utf-8", errors="replace")
            file.setFormatter(logging.Formatter(f"%(asctime)s %(message).{LARGEST // 8}s"))
            file.emit(record)
            file.close()
