"""The catalog's tables as the frozen `Catalog` that the rules take."""

from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from django.db.models import Model

from dragons.catalog import models
from dragons.catalog.draft import Draft
from dragons.rules import content
from dragons.rules.moves import Move
from dragons.rules.pacing import Pacing

S = TypeVar("S", bound=msgspec.Struct)


def value(kind: type[S], row: Model, **given: Any) -> S:
    names = (name for name in kind.__struct_fields__ if name not in given and hasattr(row, name))
    return kind(**{name: getattr(row, name) for name in names}, **given)


def build(draft: Draft) -> content.Catalog:
    rows = {name: list(table.values()) for name, table in draft.rows.items()}
    moves = {row.pk: value(Move, row) for row in rows["moves"]}

    def in_play(listed: list[Any], values: dict[int, S]) -> tuple[S, ...]:
        return tuple(values[row.pk] for row in listed if not row.retired)

    def with_moves(kind: type[S], table: str) -> dict[int, S]:
        return {r.pk: value(kind, r, moves=in_play(r.moves, moves)) for r in rows[table]}

    def teaching(kind: type[S], table: str) -> dict[int, S]:
        return {r.pk: value(kind, r, teaches=moves.get(r.teaches_id)) for r in rows[table]}

    def by_position(table: str) -> list[Any]:
        return sorted(rows[table], key=lambda row: row.position)

    monsters = {
        row.pk: value(
            content.Monster,
            row,
            moves=in_play(row.moves, moves),
            enraged_moves=in_play(row.enraged_moves, moves),
        )
        for row in rows["monsters"]
    }
    regions = {
        row.pk: value(
            content.Region,
            row,
            dragon=monsters[row.dragon_id],
            monsters=in_play(row.monsters, monsters),
        )
        for row in by_position("regions")
    }
    # Only a world that has not had its first delivery has no pacing.
    pacing = next((row for row in rows["pacing"] if not row.retired), models.Pacing())
    return content.Catalog(
        moves=moves,
        party_moves=in_play([row for row in rows["moves"] if row.party], moves),
        classes=with_moves(content.HeroClass, "classes"),
        kits=with_moves(content.Kit, "kits"),
        perks=teaching(content.Perk, "perks"),
        items=teaching(content.Item, "items"),
        monsters=monsters,
        regions=regions,
        clerks={row.pk: value(content.Clerk, row) for row in rows["clerks"]},
        formats={row.pk: value(content.Format, row) for row in by_position("formats")},
        pacing=value(Pacing, pacing),
    )


def read() -> content.Catalog:
    """The catalog as the database holds it now."""
    return build(Draft())


@lru_cache(maxsize=1)
def _at(token: object) -> content.Catalog:
    return read()


def current() -> content.Catalog:
    """The catalog, read again only after an edit. Asking costs one small query."""
    return _at(models.Revision.current())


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
