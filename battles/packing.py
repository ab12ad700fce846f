"""Packing finished battles. `Battle.from_db` unpacks them, so the rest of the game cannot tell.

A pack is compressed against a dictionary of the catalog and a few other battles. Whatever a setup
copies from the one, or shares with the others, then takes a few bytes, whatever its fields are.
"""

from collections import defaultdict
from typing import Any

import msgspec
import zstandard
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from battles import naming
from battles.models import Battle, Dictionary, LogRow
from battles.records import REMATCH_ROUND, LoggedPick, Pack
from dragons.catalog import snapshot

AT_A_TIME = 100
REST_SECONDS = 10 * 60  # Until then a process that lags may need the log's key to settle a race.
SAMPLES = 30

# SQLite leaves a row that shrinks alone on its page, unless the row's key is written too.
STORE = f"""UPDATE {Battle._meta.db_table} SET id = id, setup = %s, record = '', packed = %s
    WHERE id = %s AND packed IS NULL"""


def pack_some(now: float) -> bool:
    """Pack the oldest few battles that have come to rest. True if there may be more."""
    battles = list(_at_rest(now).values_list("pk", "kind", "setup", "record")[:AT_A_TIME])
    if not battles:
        return False
    ids = [pk for pk, *_ in battles]
    picks = _picks(ids)
    texts: dict[tuple[str, int], dict[int, bytes]] = defaultdict(dict)
    for pk, kind, setup, record in battles:
        pack = Pack(setup, record, picks[pk])
        texts[Dictionary.key_for(kind, pk)][pk] = msgspec.msgpack.encode(pack)
    packed: dict[int, bytes] = {}
    for key, some in texts.items():
        packed |= _compressed(*key, some)
    rows = [(naming.for_title(setup), packed[pk], pk) for pk, _, setup, _ in battles]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(STORE, rows)
        still_wished = Q(round=REMATCH_ROUND, battle__rematch="")
        LogRow.objects.filter(battle__in=ids).exclude(still_wished).delete()
    return len(battles) == AT_A_TIME


def _at_rest(now: float) -> QuerySet[Battle]:
    lately = (now - REST_SECONDS, now + REST_SECONDS)  # A later time is a wrong clock's.
    moved = LogRow.objects.filter(battle=OuterRef("pk"), at__range=lately)
    unpacked = Battle.objects.filter(finished=True, packed__isnull=True)
    return unpacked.exclude(started__range=lately).exclude(Exists(moved)).order_by("pk")


def _picks(ids: list[int]) -> dict[int, list[LoggedPick]]:
    rows = LogRow.objects.filter(battle__in=ids, round__gt=REMATCH_ROUND).order_by("pk")
    picks = defaultdict(list)
    for row in rows.values_list("battle", "round", "seat", "move", "target"):
        picks[row[0]].append(row[1:])
    return picks


def _compressed(kind: str, number: int, texts: dict[int, bytes]) -> dict[int, bytes]:
    def new_dictionary() -> bytes:
        samples = list(texts.values())[:SAMPLES]
        return zstandard.compress(b"".join([msgspec.json.encode(snapshot.current()), *samples]))

    if_new: dict[str, Any] = {"compressed": new_dictionary}
    shared, _ = Dictionary.objects.get_or_create(kind=kind, number=number, defaults=if_new)
    compressor = shared.compressor()
    return {pk: compressor.compress(text) for pk, text in texts.items()}
