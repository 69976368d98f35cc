"""Noticing changes to the player's files, and reporting any trouble with them."""

from typein._base.i18n import tr
from typein._base.log import print_problem
from typein._store.arcade import Arcade
from typein._store.storage import Storage
from typein._ui.screen import Ui

RETRY_SECONDS = 3.0  # between attempts to store settings that could not be written


class FileWatch:
    """Reads the files that were edited elsewhere, and retries the writes that failed."""

    def __init__(self, ui: Ui, arcade: Arcade, storage: Storage) -> None:
        self._ui = ui
        self._arcade = arcade
        self._storage = storage
        self._reported_failures: set[str] = set()
        self._retry_at = 0.0

    def check(self) -> bool:
        """Look at the files once, and return whether anything on screen may have changed."""
        has_changed = self._arcade.refresh()
        has_changed |= self._storage.follow_name_changes()
        self._storage.name_changes.remove_if_old()
        self._retry_settings()
        self._report_failed_writes()
        while self._storage.notices:
            self._ui.toast(self._storage.notices.pop())
        self._report_new_problems()
        return has_changed

    def _retry_settings(self) -> None:
        if self._arcade.unsaved:
            if self._ui.now() < self._retry_at:
                return
            self._arcade.retry()
        self._retry_at = self._ui.now() + RETRY_SECONDS

    def _report_failed_writes(self) -> None:
        """Report each failure only once, since a write to a full disk fails every few seconds."""
        write_queue = self._storage.write_queue
        failures = set(filter(None, [*write_queue.failures, self._arcade.unsaved]))
        for failure in sorted(failures - self._reported_failures):
            print_problem(failure)
            notice = tr("{failure}. You can play on, and it will be tried again.", failure=failure)
            self._ui.toast(notice)
        self._reported_failures |= failures
        if self._reported_failures and not failures and not write_queue.is_busy:
            self._reported_failures.clear()
            self._ui.toast(tr("Everything has been saved now."))

    def _report_new_problems(self) -> None:
        problems = self._arcade.new_problems()
        for problem in problems:
            print_problem(problem)
        if len(problems) == 1:
            self._ui.toast(problems[0])
        elif problems:
            from typein._ui.dialogs import show_message  # noqa: PLC0415 (not for the first screen)

            show_message(self._ui, tr("Some files need a look"), "\n\n".join(problems))
