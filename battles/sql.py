"""The plain SQL on the path of a live battle, or of every page. `dragons.web.rows` says why."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Model, OuterRef, Q, Subquery
from django.utils import timezone

from battles.models import Battle, Challenge, Entrant, LogRow, Member, Night, SavedLoadout, Standing
from battles.records import Row
from dragons.heroes.models import Hero, Player
from dragons.web import rows

BATTLE, CHALLENGE, ENTRANT, HERO, MEMBER, NIGHT = (
    model._meta.db_table for model in (Battle, Challenge, Entrant, Hero, Member, Night)
)
CLAIMED = "claimed"  # A rematch's code, until the transaction that starts it knows the real one.


def _locked(model: type[Model], keys: Sequence[int], column: str, **only: bool) -> Any:
    player = Player.objects.filter(pk=OuterRef("player"), **only).values(column)
    any_key = Q(*(("pk", key) for key in keys), _connector=Q.OR)  # `__in` takes no argument here.
    found = model._base_manager.filter(any_key).annotate(of_player=Subquery(player))
    return found.order_by("pk").select_for_update(no_key=True)


@rows.prepared
def _heroes(*keys: int) -> Any:
    loadout = SavedLoadout.objects.filter(player=OuterRef("player"), current=True).values("code")
    return _locked(Hero, keys, "name", is_active=True).annotate(loadout=Subquery(loadout))


_standings = rows.prepared(lambda *keys: _locked(Standing, keys, "password"))


def lock_heroes(ids: Sequence[int]) -> dict[int, tuple[Hero, str | None]]:
    """Each hero, with their player's name unless that player is banned.

    A hero's `loadout` is the code of the player's current one, or None.
    """
    return {hero.pk: (hero, hero.of_player) for hero in _heroes(*ids)}


def lock_standings(player_ids: Sequence[int]) -> dict[int, tuple[Standing, str]]:
    """Each standing, with its player's password."""
    return {each.pk: (each, each.of_player) for each in _standings(*player_ids)}


def create_battle(battle: Battle, hero_ids: Sequence[int]) -> None:
    """Store a battle, give it its key, and put these heroes in it."""
    rows.create([battle])
    enter = f"UPDATE {HERO} SET battle_code = %s WHERE id IN {rows.marks(len(hero_ids))}"
    rows.execute(enter, [battle.code, *hero_ids])


def append_to_log(picks: Sequence[Row]) -> bool:
    """False if some row lost to one that was there first."""
    columns = ("battle_id", *Row._fields[1:])
    return rows.insert(LogRow, columns, picks, "ON CONFLICT DO NOTHING") == len(picks)


def claim_finish(battle_id: int) -> bool:
    """False if the battle had finished."""
    claim = f"UPDATE {BATTLE} SET finished = TRUE WHERE id = %s AND NOT finished"
    return rows.execute(claim, [battle_id]) > 0


def store_record(battle_id: int, record: str) -> None:
    rows.execute(f"UPDATE {BATTLE} SET record = %s WHERE id = %s", [record, battle_id])


def claim_rematch(battle_id: int) -> bool:
    """False if the battle has one already."""
    claim = f"UPDATE {BATTLE} SET rematch = %s WHERE id = %s AND rematch = ''"
    return rows.execute(claim, [CLAIMED, battle_id]) > 0


def link_rematch(battle_id: int, code: str) -> None:
    rows.execute(f"UPDATE {BATTLE} SET rematch = %s WHERE id = %s", [code, battle_id])


def postpone_checks(times: Mapping[int, float]) -> None:
    """Set when the sweeper next looks at each of these battles, unless it has finished."""
    later = f"UPDATE {BATTLE} SET next_check = %s WHERE id = %s AND NOT finished"
    with connection.cursor() as cursor:
        cursor.executemany(later, [(when, battle) for battle, when in sorted(times.items())])


class Pending(NamedTuple):
    fights: bool
    seats: bool  # At challenges that are still open.
    invitations: bool
    nights: bool  # That have not ended.


def pending(player_id: int) -> Pending:
    """Which of these the player has any of. On most pages, none."""
    is_open = "battle_id IS NULL AND closed = '' AND expires > %s"
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    query = f"""SELECT
        EXISTS (SELECT 1 FROM {HERO} WHERE player_id = %s AND battle_code <> ''),
        EXISTS (SELECT 1 FROM {MEMBER} WHERE player_id = %s AND EXISTS (
            SELECT 1 FROM {CHALLENGE} WHERE id = challenge_id AND {is_open})),
        EXISTS (SELECT 1 FROM {CHALLENGE} WHERE invited_id = %s AND {is_open}),
        EXISTS (SELECT 1 FROM {ENTRANT} WHERE player_id = %s AND EXISTS (
            SELECT 1 FROM {NIGHT} WHERE id = night_id AND ended IS NULL))"""
    [found] = rows.fetch(query, [player_id, player_id, now, player_id, now, player_id])
    return Pending(*map(bool, found))
