"""Between a hero's rows and the frozen hero that the rules take."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

from django.db import transaction
from django.http import Http404
from django.urls import reverse
from msgspec.structs import replace

from dragons.catalog import snapshot
from dragons.heroes.models import Hero, Lesson, Player, Possession
from dragons.rules.content import Catalog, Item, Slot
from dragons.rules.heroes import hero as rules
from dragons.rules.heroes import spellbook
from dragons.rules.refusal import Refused
from dragons.web import live_pages, rows

NUMBERS = ("experience", "health", "mana", "gold", "strength", "dexterity", "intelligence")
THING = ("pk", "item", "durability", "slot")
LESSON = ("spell", "perk", "relic", "upgrade")


def bare(row: Hero, catalog: Catalog) -> rules.Hero:
    """The hero without items or lessons, which costs no query."""
    numbers: dict[str, Any] = {name: getattr(row, name) for name in NUMBERS}
    return rules.Hero(
        name=row.name,
        hero_class=catalog.classes[row.hero_class_id],
        appearance=row.appearance,
        **numbers,
    )


def owned(item: Item, durability: int, pk: int, slot: str = "") -> rules.Owned:
    """A stored copy is no better than new, which the host may have lowered since."""
    return rules.Owned(item, min(durability, item.durability), cast(Slot, slot) or None, pk)


_things = rows.prepared(
    lambda hero: Possession.objects.filter(hero=hero).order_by("id").values_list(*THING)
)
_lessons = rows.prepared(
    lambda hero: Lesson.objects.filter(hero=hero).order_by("id").values_list(*LESSON)
)
_own = rows.prepared(lambda pk, player: Hero.objects.filter(pk=pk, player=player))
_own_locked = rows.prepared(
    lambda pk, player: Hero.objects.select_for_update().filter(pk=pk, player=player)
)


def own(player: Player, hero_id: int, *, lock: bool = False) -> Hero:
    if not (found := (_own_locked if lock else _own)(hero_id, player.pk)):
        raise Http404("That is not your hero.")
    return found[0]


def load(row: Hero, catalog: Catalog) -> rules.Hero:
    return _whole(row, catalog, _things(row.pk), _lessons(row.pk))


def load_several(heroes: Collection[Hero], catalog: Catalog) -> list[rules.Hero]:
    """In two queries, however many they are."""
    things, lessons = _by_hero(Possession, THING, heroes), _by_hero(Lesson, LESSON, heroes)
    return [_whole(row, catalog, things[row.pk], lessons[row.pk]) for row in heroes]


def _by_hero(
    table: type[Possession | Lesson], columns: Sequence[str], heroes: Collection[Hero]
) -> dict[int, list[Any]]:
    found, theirs = defaultdict(list), table.objects.filter(hero__in=heroes).order_by("id")
    for hero_id, *values in theirs.values_list("hero", *columns):
        found[hero_id].append(values)
    return found


def _whole(row: Hero, catalog: Catalog, things: list[Any], lessons: list[Any]) -> rules.Hero:
    hero = replace(
        bare(row, catalog),
        items=tuple(
            owned(catalog.items[item], durability, pk, slot)
            for pk, item, durability, slot in things
        ),
        spells=tuple(
            catalog.moves[spell] for spell, _, _, better in lessons if spell and not better
        ),
        perks=tuple(catalog.perks[perk] for _, perk, _, _ in lessons if perk),
        relics=tuple(catalog.relics[relic] for _, _, relic, _ in lessons if relic),
        upgrades=tuple(
            (move, catalog.upgrades[better]) for move, _, _, better in lessons if better
        ),
        offer=tuple(catalog.relics[pk] for pk in row.offer if pk in catalog.relics),
        shelved=tuple(row.shelved),
    )
    # The host may have retired the one attack that was carried, or put a cost on it.
    unarmed = hero.shelved and not spellbook.has_free_attack(hero.carried)
    return replace(hero, shelved=()) if unarmed else hero


def _columns(hero: rules.Hero) -> dict[str, Any]:
    lists = {"offer": [relic.id for relic in hero.offer], "shelved": list(hero.shelved)}
    return {name: getattr(hero, name) for name in NUMBERS} | lists


def save(row: Hero, before: rules.Hero, after: rules.Hero) -> None:
    """Write what differs. An item that has changed keeps its id."""
    stored = _columns(before)
    rows.change(row, **{name: now for name, now in _columns(after).items() if now != stored[name]})
    # Deleting and inserting again lets two items trade a slot without ever sharing it.
    rows.delete(Possession, [o.id for o in before.items if o not in after.items])
    rows.create(
        [
            Possession(
                pk=o.id or None,
                hero_id=row.pk,
                item_id=o.item.id,
                durability=o.durability,
                slot=o.slot or "",
            )
            for o in after.items
            if not o.id or o not in before.items
        ]
    )
    held, kept = ([relic.id for relic in hero.relics] for hero in (before, after))
    if lost := set(held) - set(kept):
        Lesson.objects.filter(hero=row, relic__in=lost).delete()
    upgrades = after.upgrades[len(before.upgrades) :]
    rows.create(
        [Lesson(hero_id=row.pk, spell_id=spell.id) for spell in after.spells[len(before.spells) :]]
        + [Lesson(hero_id=row.pk, perk_id=perk.id) for perk in after.perks[len(before.perks) :]]
        + [Lesson(hero_id=row.pk, relic_id=relic) for relic in kept if relic not in held]
        + [Lesson(hero_id=row.pk, spell_id=move, upgrade_id=each.id) for move, each in upgrades]
    )


def require_free(row: Hero) -> None:
    """Refuse a player whose hero is dead or in a fight, and show them the way on."""
    if row.died:
        raise Refused(f"{row.name} is dead.", link=reverse("hero"), label="Heroes")
    if row.battle_code:
        link = reverse("battle", args=[row.battle_code])
        raise Refused(f"{row.name} is in a fight.", link=link, label="Back to the fight")


class LoadedHero:
    """A hero's row, catalog and value. While the row is locked, assign to `hero` to change them."""

    def __init__(self, row: Hero) -> None:
        self.row = row
        self.catalog = snapshot.edition(row.edition_id)
        self.hero = self.stored = load(row, self.catalog)

    def save(self) -> None:
        """Store `hero`, read it back if new items need their ids, and redraw its pages."""
        live_pages.redraw(self.row.player_id)
        if self.hero != self.stored:
            save(self.row, self.stored, self.hero)
            fresh = not all(o.id for o in self.hero.items)
            self.hero = self.stored = load(self.row, self.catalog) if fresh else self.hero


@contextmanager
def acting(player: Player, hero_id: int) -> Iterator[LoadedHero]:
    """One action on one's own living hero, outside a fight, in one transaction."""
    with transaction.atomic():
        require_free(row := own(player, hero_id, lock=True))
        loaded = LoadedHero(row)
        yield loaded
        loaded.save()
