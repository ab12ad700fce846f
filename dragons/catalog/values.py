"""A draft's rows as the frozen `Catalog` that the rules take."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

import msgspec
from django.db.models import Model
from msgspec.structs import replace

from dragons.catalog import models
from dragons.catalog.draft import Draft
from dragons.catalog.models.base import Local
from dragons.catalog.tables import OWNED
from dragons.rules import content
from dragons.rules.effects import Effect, Status
from dragons.rules.moves import Move
from dragons.rules.pacing import Pacing

S = TypeVar("S", bound=msgspec.Struct)

STATUS_DEPTH = 2  # A status can give a second one, which cannot give a third.


def value(kind: type[S], row: Model, **given: Any) -> S:
    if isinstance(row, Local) and row.adventure_id:
        given["retired"] = True  # For all but that adventure's runs.
    names = (name for name in kind.__struct_fields__ if name not in given and hasattr(row, name))
    return kind(**{name: getattr(row, name) for name in names}, **given)


def _in_play(listed: list[Any], values: dict[int, S]) -> tuple[S, ...]:
    return tuple(values[row.pk] for row in listed if not row.retired)


def _statuses_and_effects(draft: Draft) -> tuple[dict[int, Status], dict[int, Effect]]:
    """Each holds the other, as deep as `soundness` lets them lead."""

    @cache
    def status(row: Any, depth: int) -> Status:
        listed = (each for each in row.effects if depth and not each.retired)
        effects = tuple(effect(each, 0 if each.status is row else depth - 1) for each in listed)
        return value(Status, row, effects=effects, arrival=row.arrival or f"is {row.adjective}")

    def effect(row: Any, depth: int) -> Effect:
        named, asked = row.status, row.condition_status
        given = named and status(named, depth if row.action == "give" else 0)
        return value(Effect, row, status=given, condition_status=asked and status(asked, 0))

    return (
        {pk: status(row, STATUS_DEPTH) for pk, row in draft.rows["statuses"].items()},
        {pk: effect(row, STATUS_DEPTH) for pk, row in draft.rows["effects"].items()},
    )


def worlds_pacing(rows: Iterable[Any]) -> Any:
    """The oldest in play. Only a world that has not had its first delivery has none."""
    return next((row for row in rows if not row.retired), models.Pacing())


def build(draft: Draft) -> content.Catalog:
    draft.link_uploads()
    rows = {name: list(table.values()) for name, table in draft.rows.items()}
    statuses, effects = _statuses_and_effects(draft)

    def with_effects(kind: type[S], row: Any, **given: Any) -> S:
        return value(kind, row, effects=_in_play(row.effects, effects), **given)

    def with_status(kind: type[S], table: str) -> dict[int, S]:
        return {
            r.pk: with_effects(kind, r, status=r.status and statuses[r.status.pk])
            for r in rows[table]
        }

    moves = with_status(Move, "moves")
    uncursed = {r.pk: with_effects(content.Relic, r, curses=()) for r in rows["relics"]}

    def teaching(kind: type[S], table: str) -> dict[int, S]:
        return {
            r.pk: with_effects(kind, r, teaches=moves.get(r.teaches_id), retired=not r.in_play)
            for r in rows[table]
        }

    def by_position(table: str) -> list[Any]:
        return sorted(rows[table], key=lambda row: row.position)

    monsters = {
        row.pk: with_effects(
            content.Monster,
            row,
            moves=_in_play(row.moves, moves),
            enraged_moves=_in_play(row.enraged_moves, moves),
        )
        for row in rows["monsters"]
    }
    regions = {
        row.pk: value(
            content.Region,
            row,
            dragon=monsters[row.dragon_id],
            monsters=_in_play(row.monsters, monsters),
        )
        for row in by_position("regions")
    }
    catalog = content.Catalog(
        statuses=statuses,
        effects=effects,
        moves=moves,
        party_moves=_in_play([row for row in rows["moves"] if row.party], moves),
        party_moves_of={r.pk: _in_play(r.party_moves, moves) for r in rows["classes"]},
        classes={
            r.pk: value(content.HeroClass, r, moves=_in_play(r.moves, moves))
            for r in rows["classes"]
        },
        kits={},
        perks=teaching(content.Perk, "perks"),
        items=teaching(content.Item, "items"),
        relics={
            r.pk: replace(uncursed[r.pk], curses=_in_play(r.curses, uncursed))
            for r in rows["relics"]
        },
        upgrades=with_status(content.Upgrade, "upgrades"),
        upgrades_of={
            r.pk: tuple(each.pk for each in r.upgrades if not each.retired)
            for r in rows["moves"]
            if r.upgrades
        },
        traits={r.pk: with_effects(content.Trait, r) for r in rows["traits"]},
        monsters=monsters,
        regions=regions,
        clerks={row.pk: value(content.Clerk, row) for row in rows["clerks"]},
        formats={row.pk: value(content.Format, row) for row in by_position("formats")},
        pacing=value(Pacing, worlds_pacing(rows["pacing"])),
    )
    return _with_stories(_with_kits(catalog, rows), rows)


def _with_kits(catalog: content.Catalog, rows: dict[str, list[Any]]) -> content.Catalog:
    passives = {
        row.pk: value(content.Passive, row, effects=_in_play(row.effects, catalog.effects))
        for row in rows["passives"]
    }
    kits = {
        row.pk: value(
            content.Kit,
            row,
            moves=_in_play(row.moves, catalog.moves),
            spares=_in_play(row.spares, catalog.moves),
            passives=_in_play(row.passives, passives),
        )
        for row in rows["kits"]
    }
    loadouts = {
        row.pk: value(
            content.Loadout,
            row,
            passive_id=row.passive_id or 0,
            moves=tuple(move.pk for move in row.moves),
        )
        for row in rows["loadouts"]
    }
    return replace(catalog, passives=passives, kits=kits, loadouts=loadouts)


def _with_stories(catalog: content.Catalog, rows: dict[str, list[Any]]) -> content.Catalog:
    """Events and the terms of a run, which name rows of the other tables."""

    def giving(kind: type[S], row: Any, **given: Any) -> S:
        effects, relic = _in_play(row.effects, catalog.effects), catalog.relics.get(row.relic_id)
        return value(kind, row, effects=effects, relic=relic, **given)

    choices, of_event = {}, defaultdict(list)
    for row in rows["choices"]:
        failure = _in_play(row.failure_effects, catalog.effects)
        item = catalog.items.get(row.item_id)
        choices[row.pk] = giving(
            content.Choice, row, name=row.label, item=item, failure_effects=failure
        )
        of_event[row.event_id].append(row)
    # A common event that is the sequel of an adventure's still comes by chance elsewhere.
    sequels = {
        r.sequel_id for r in rows["choices"] if r.sequel and r.sequel.adventure == r.adventure
    }
    rooms = {
        row.pk: value(content.FixedRoom, row, monster=catalog.monsters.get(row.monster_id))
        for row in rows["rooms"]
    }
    difficulties = sorted(rows["difficulties"], key=lambda row: row.position)
    return replace(
        catalog,
        choices=choices,
        events={
            row.pk: value(
                content.RoomEvent,
                row,
                is_sequel=row.pk in sequels,
                effects=_in_play(row.effects, catalog.effects),
                choices=_in_play(of_event[row.pk], choices),
            )
            for row in rows["events"]
        },
        rooms=rooms,
        adventures=_adventures(rows, rooms, catalog),
        difficulties={row.pk: giving(content.Rule, row) for row in difficulties},
        twists={row.pk: giving(content.Rule, row) for row in rows["twists"]},
        achievements={row.pk: value(content.Achievement, row) for row in rows["achievements"]},
    )


def _adventures(
    rows: dict[str, list[Any]], rooms: dict[int, content.FixedRoom], catalog: content.Catalog
) -> dict[int, content.Adventure]:
    own: dict[int | None, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for table in OWNED:
        for each in (each for each in rows[table] if each.in_play):
            own[each.adventure_id][table].append(each.pk)
    fixed: dict[int, dict[int, content.FixedRoom]] = defaultdict(dict)
    for room in content.offered(rooms):
        fixed[room.adventure_id].setdefault(room.depth, room)

    def adventure(row: Any) -> content.Adventure:
        master, mine = catalog.monsters[row.master_id], own[row.pk]
        regions = len(mine.get("regions", ())) + len(own[None]["regions"]) * row.common_regions
        return value(
            content.Adventure,
            row,
            regions=regions and (row.regions or regions),
            lair=value(
                content.Region, row, id=0, name=row.lair, position=0, dragon=master, monsters=()
            ),
            classes={each.pk: each.name for each in row.classes},
            pacing=row.pacing and value(Pacing, row.pacing),
            rooms=fixed[row.pk],
            own={table: tuple(ids) for table, ids in mine.items()},
        )

    return {row.pk: adventure(row) for row in rows["adventures"]}
