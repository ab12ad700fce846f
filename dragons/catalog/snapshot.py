"""The catalog's tables as the frozen `Catalog` that the rules take."""

from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from django.db import connection
from django.db.models import Model

from dragons.catalog import models
from dragons.rules import content
from dragons.rules.moves import Move
from dragons.rules.pacing import Pacing

S = TypeVar("S", bound=msgspec.Struct)


def _value(kind: type[S], row: Model, **given: Any) -> S:
    names = (name for name in kind.__struct_fields__ if name not in given and hasattr(row, name))
    return kind(**{name: getattr(row, name) for name in names}, **given)


def read() -> content.Catalog:
    """The catalog as the database holds it now."""
    move_rows = list(models.Move.objects.order_by("id"))
    moves = {row.pk: _value(Move, row) for row in move_rows}
    retired = {row.pk for row in move_rows if row.retired}

    def listed(owner: Any, enraged: bool = False) -> tuple[Move, ...]:
        slots = (s for s in owner.move_slots.all() if getattr(s, "enraged", False) == enraged)
        return tuple(moves[slot.move_id] for slot in slots if slot.move_id not in retired)

    def with_moves(kind: type[S], model: Any) -> dict[int, S]:
        rows = model.objects.order_by("id").prefetch_related("move_slots")
        return {row.pk: _value(kind, row, moves=listed(row)) for row in rows}

    def teaching(kind: type[S], model: Any) -> dict[int, S]:
        rows = model.objects.order_by("id")
        return {row.pk: _value(kind, row, teaches=moves.get(row.teaches_id)) for row in rows}

    monsters = {
        row.pk: _value(content.Monster, row, moves=listed(row), enraged_moves=listed(row, True))
        for row in models.Monster.objects.order_by("id").prefetch_related("move_slots")
    }
    regions = {}
    for row in models.Region.objects.order_by("position", "id").prefetch_related("monster_slots"):
        dwellers = (monsters[slot.monster_id] for slot in row.monster_slots.all())
        active = tuple(monster for monster in dwellers if not monster.retired)
        regions[row.pk] = _value(
            content.Region, row, dragon=monsters[row.dragon_id], monsters=active
        )
    formats = models.Format.objects.order_by("position", "id")
    pacing = models.Pacing.objects.filter(retired=False).order_by("id").first()
    return content.Catalog(
        moves=moves,
        party_moves=tuple(moves[row.pk] for row in move_rows if row.party and not row.retired),
        classes=with_moves(content.HeroClass, models.HeroClass),
        kits=with_moves(content.Kit, models.Kit),
        perks=teaching(content.Perk, models.Perk),
        items=teaching(content.Item, models.Item),
        monsters=monsters,
        regions=regions,
        clerks={r.pk: _value(content.Clerk, r) for r in models.Clerk.objects.order_by("id")},
        formats={row.pk: _value(content.Format, row) for row in formats},
        pacing=_value(Pacing, pacing or models.Pacing()),
    )


@lru_cache(maxsize=1)
def _at(token: object) -> content.Catalog:
    return read()


def current() -> content.Catalog:
    """The catalog, read again only after an edit. Asking costs one small query."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT token FROM catalog_revision")
        return _at(cursor.fetchone())


def freeze() -> models.Edition:
    return models.Edition.objects.create(contents=msgspec.json.encode(current()).decode())


def edition(edition_id: int | None) -> content.Catalog:
    """A frozen edition, or the current catalog for none."""
    if edition_id is None:
        return current()
    return _thaw(models.Edition.objects.values_list("contents", flat=True).get(pk=edition_id))


@lru_cache(maxsize=3)
def _thaw(contents: str) -> content.Catalog:
    return msgspec.json.decode(contents, type=content.Catalog)
