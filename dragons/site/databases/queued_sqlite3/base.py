"""SQLite has one writer, and the others sleep and try again, for ever longer.

In a busy server one of them could lose that race for seconds. So this process's threads wait on a
lock, which wakes the next as soon as the last is done. SQLite's own lock still decides.
"""

from collections.abc import Callable
from threading import Lock
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")

_turns: dict[str, Lock] = {}  # By file.


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.turn: Lock | None = None
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not self.turn and sql.startswith(WRITES):
            turn = _turns.setdefault(str(self.settings_dict["NAME"]), Lock())
            if not turn.acquire(timeout=float(self.settings_dict["OPTIONS"]["timeout"])):
                raise OperationalError("database is locked")
            self.turn = turn
        try:
            return execute(sql, *rest)
        finally:
            self._pass_turn()

    def _pass_turn(self, *, closed: bool = False) -> None:
        if (turn := self.turn) and (closed or not self.connection.in_transaction):
            self.turn = None
            turn.release()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._pass_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._pass_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._pass_turn(closed=True)
