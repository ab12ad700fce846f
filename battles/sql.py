"""All of the game's plain SQL: the few statements on the path of a live battle or of every page.

Building a query costs the ORM ten times what running it costs the database, and a duel's start
and finish would outweigh all of its rounds. Rows are still model instances. No signals are sent.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from django.db import connection, connections
from django.db.models import Model
from django.utils import timezone

from battles.models import Battle, Challenge, LogRow, Member, Result, Standing
from battles.records import Row
from dragons.heroes.models import Hero, Player

M = TypeVar("M", bound=Model)

ROWS_PER_INSERT = 500
BATTLE, CHALLENGE, HERO, MEMBER, PLAYER = (
    model._meta.db_table for model in (Battle, Challenge, Hero, Member, Player)
)
CLAIMED = "claimed"  # A rematch's code, until the transaction that starts it knows the real one.


def lock_heroes(ids: Sequence[int]) -> dict[int, tuple[Hero, str | None]]:
    """Each hero, with their player's name unless that player is banned."""
    return _lock(Hero, ids, f"SELECT name FROM {PLAYER} WHERE id = player_id AND is_active")


def lock_standings(player_ids: Sequence[int]) -> dict[int, tuple[Standing, str]]:
    """Each standing, with its player's password."""
    return _lock(Standing, player_ids, f"SELECT password FROM {PLAYER} WHERE id = player_id")


def create_battle(battle: Battle, hero_ids: Sequence[int]) -> None:
    """Store a battle, give it its key, and put these heroes in it."""
    columns = [column for column in _columns(Battle) if column != "id"]
    statement = f"INSERT INTO {BATTLE} ({', '.join(columns)}) VALUES {_marks(len(columns))}"
    with connection.cursor() as cursor:
        cursor.execute(f"{statement} RETURNING id", _values(battle, columns))
        [(battle.pk,)] = cursor.fetchall()
        enter = f"UPDATE {HERO} SET battle_code = %s WHERE id IN {_marks(len(hero_ids))}"
        cursor.execute(enter, [battle.code, *hero_ids])
    battle._state.adding, battle._state.db = False, connection.alias


def append_to_log(rows: Sequence[Row]) -> bool:
    """False if some row lost to one that was there first."""
    columns = ("battle_id", *Row._fields[1:])
    return insert(LogRow, columns, rows, "ON CONFLICT DO NOTHING") == len(rows)


def claim_finish(battle_id: int) -> bool:
    """False if the battle had finished."""
    return (
        _run(f"UPDATE {BATTLE} SET finished = TRUE WHERE id = %s AND NOT finished", battle_id) > 0
    )


def store_record(battle_id: int, record: str) -> None:
    _run(f"UPDATE {BATTLE} SET record = %s WHERE id = %s", record, battle_id)


def store_results(results: Sequence[Result]) -> None:
    insert(Result, _columns(Result), [_values(result, _columns(Result)) for result in results])


def claim_rematch(battle_id: int) -> bool:
    """False if the battle has one already."""
    claim = f"UPDATE {BATTLE} SET rematch = %s WHERE id = %s AND rematch = ''"
    return _run(claim, CLAIMED, battle_id) > 0


def link_rematch(battle_id: int, code: str) -> None:
    _run(f"UPDATE {BATTLE} SET rematch = %s WHERE id = %s", code, battle_id)


def postpone_checks(times: Mapping[int, float]) -> None:
    """Set when the sweeper next looks at each of these battles, unless it has finished."""
    later = f"UPDATE {BATTLE} SET next_check = %s WHERE id = %s AND NOT finished"
    with connection.cursor() as cursor:
        cursor.executemany(later, [(when, battle) for battle, when in sorted(times.items())])


class Pending(NamedTuple):
    fights: bool
    seats: bool  # At challenges that are still open.
    invitations: bool


def pending(player_id: int) -> Pending:
    """Which of these the player has any of. On most pages, none."""
    is_open = "battle_id IS NULL AND closed = '' AND expires > %s"
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    query = f"""SELECT
        EXISTS (SELECT 1 FROM {HERO} WHERE player_id = %s AND battle_code <> ''),
        EXISTS (SELECT 1 FROM {MEMBER} WHERE player_id = %s AND EXISTS (
            SELECT 1 FROM {CHALLENGE} WHERE id = challenge_id AND {is_open})),
        EXISTS (SELECT 1 FROM {CHALLENGE} WHERE invited_id = %s AND {is_open})"""
    with connection.cursor() as cursor:
        cursor.execute(query, [player_id, player_id, now, player_id, now])
        return Pending(*map(bool, cursor.fetchone()))


def save(rows: Sequence[Model], columns: Sequence[str]) -> None:
    """Write these columns of rows of one model."""
    if rows:
        meta = rows[0]._meta
        changes = ", ".join(f"{column} = %s" for column in columns)
        statement = f"UPDATE {meta.db_table} SET {changes} WHERE {meta.pk.attname} = %s"
        with connection.cursor() as cursor:
            cursor.executemany(statement, [[*_values(row, columns), row.pk] for row in rows])


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Any], then: str = "") -> int:
    """Insert rows of values as the database takes them, and give the number stored."""
    stored = 0
    for at in range(0, len(rows), ROWS_PER_INSERT):
        some = rows[at : at + ROWS_PER_INSERT]
        values = ", ".join([_marks(len(columns))] * len(some))
        statement = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES {values}"
        stored += _run(f"{statement} {then}", *chain.from_iterable(some))
    return stored


def _run(statement: str, *values: Any) -> int:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return int(cursor.rowcount)


def _marks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"


@cache
def _columns(model: type[Model]) -> tuple[str, ...]:
    return tuple(field.attname for field in model._meta.concrete_fields)


@cache
def _conversions(model: type[Model]) -> dict[str, tuple[Any, list[Any]]]:
    """The columns whose values the database holds in another form, and what reads each."""
    columns = (field.cached_col for field in model._meta.concrete_fields)
    return {
        column.target.attname: (column, readers)
        for column in columns
        if (
            readers := connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        )
    }


def _values(row: Model, columns: Iterable[str]) -> list[Any]:
    held, special, database = vars(row), _conversions(type(row)), connections["default"]
    return [
        special[c][0].target.get_db_prep_save(held[c], database) if c in special else held[c]
        for c in columns
    ]


def _lock(model: type[M], keys: Sequence[int], extra: str) -> dict[int, tuple[M, Any]]:
    """The rows with these keys, locked in order, each with the value of a subquery."""
    meta, columns, database = model._meta, _columns(model), connections["default"]
    locking = " FOR NO KEY UPDATE" if database.features.has_select_for_update else ""
    query = (
        f"SELECT {', '.join(columns)}, ({extra}) FROM {meta.db_table} "
        f"WHERE {meta.pk.attname} IN {_marks(len(keys))} ORDER BY {meta.pk.attname}{locking}"
    )
    with database.cursor() as cursor:
        cursor.execute(query, keys)
        found = cursor.fetchall()
    rows = {}
    for *values, value in found:
        row = model.from_db(database.alias, columns, values)
        held = vars(row)
        for name, (column, readers) in _conversions(model).items():
            for read in readers:
                held[name] = read(held[name], column, database)
        rows[row.pk] = row, value
    return rows
