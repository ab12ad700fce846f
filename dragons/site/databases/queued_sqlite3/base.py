"""SQLite has one writer, and the others sleep and try again, for ever longer.

In a busy server one of them could lose that race for seconds. So this process's threads wait on a
lock, which wakes the next as soon as the last is done. SQLite's own lock still decides.
"""

from collections.abc import Callable
from functools import lru_cache
from threading import Lock
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from dragons.web.threads import hand_back

WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")

_turns: dict[str, Lock] = {}  # By file.


@lru_cache(maxsize=512)
def _with_question_marks(query: str) -> str:
    return base.FORMAT_QMARK_REGEX.sub("?", query).replace("%%", "%")


class Cursor(base.SQLiteCursorWrapper):
    database: "DatabaseWrapper"

    def execute(self, query: str, params: Any = None) -> Any:
        return self.database.in_turn(super().execute, query, params)

    def executemany(self, query: str, param_list: Any) -> Any:
        return self.database.in_turn(super().executemany, query, param_list)

    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        if param_names is None:
            return _with_question_marks(query)
        return super().convert_query(query, param_names=param_names)


class DatabaseWrapper(base.DatabaseWrapper):
    turn: "Lock | None" = None
    before_writing: Callable[[], None] | None = None

    def create_cursor(self, name: str | None = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        cursor.database = self
        return cursor

    def in_turn(self, execute: Callable[[str, Any], Any], sql: str, params: Any) -> Any:
        if not self.turn and sql.startswith(WRITES):
            if self.before_writing:
                self.before_writing()
            turn = _turns.setdefault(str(self.settings_dict["NAME"]), Lock())
            if turn.locked() or not sql.startswith("BEGIN"):  # Alone, a write is its own commit.
                hand_back()
            if not turn.acquire(timeout=float(self.settings_dict["OPTIONS"]["timeout"])):
                raise OperationalError("database is locked")
            self.turn = turn
        try:
            return execute(sql, params)
        finally:
            self._pass_turn()

    def _pass_turn(self, *, closed: bool = False) -> None:
        if (turn := self.turn) and (closed or not self.connection.in_transaction):
            self.turn = None
            turn.release()

    def commit(self) -> None:
        hand_back()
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
