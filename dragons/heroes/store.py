"""Between a hero's rows and the frozen hero that the rules take."""

from collections.abc import Iterator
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
from dragons.rules.refusal import Refused
from dragons.web import notices

CHANGED = "hero-changed"  # The event by which a player's other tabs are told.
NUMBERS = ("experience", "health", "mana", "gold", "strength", "dexterity", "intelligence")


def bare(row: Hero, catalog: Catalog) -> rules.Hero:
    """The hero without items or lessons, which costs no query."""
    numbers: dict[str, Any] = {name: getattr(row, name) for name in NUMBERS}
    return rules.Hero(name=row.name, hero_class=catalog.classes[row.hero_class_id], **numbers)


def owned(item: Item, durability: int, pk: int, slot: str = "") -> rules.Owned:
    """A stored copy is no better than new, which the host may have lowered since."""
    return rules.Owned(item, min(durability, item.durability), cast(Slot, slot) or None, pk)


def load(row: Hero, catalog: Catalog) -> rules.Hero:
    things = Possession.objects.filter(hero=row).order_by("id")
    lessons = list(Lesson.objects.filter(hero=row).order_by("id").values_list("spell", "perk"))
    return replace(
        bare(row, catalog),
        items=tuple(
            owned(catalog.items[item], durability, pk, slot)
            for pk, item, durability, slot in things.values_list("pk", "item", "durability", "slot")
        ),
        spells=tuple(catalog.moves[spell] for spell, _ in lessons if spell),
        perks=tuple(catalog.perks[perk] for _, perk in lessons if perk),
    )


def save(row: Hero, before: rules.Hero, after: rules.Hero) -> None:
    """Write what differs. An item that has changed keeps its id."""
    changed = [name for name in NUMBERS if getattr(before, name) != getattr(after, name)]
    for name in changed:
        setattr(row, name, getattr(after, name))
    row.save(update_fields=changed)
    # Deleting and inserting again lets two items trade a slot without ever sharing it.
    if stale := [o.id for o in before.items if o not in after.items]:
        Possession.objects.filter(pk__in=stale).delete()
    Possession.objects.bulk_create(
        Possession(
            pk=o.id or None, hero=row, item_id=o.item.id, durability=o.durability, slot=o.slot or ""
        )
        for o in after.items
        if not o.id or o not in before.items
    )
    Lesson.objects.bulk_create(
        [Lesson(hero=row, spell_id=spell.id) for spell in after.spells[len(before.spells) :]]
        + [Lesson(hero=row, perk_id=perk.id) for perk in after.perks[len(before.perks) :]]
    )


def require_free(row: Hero) -> None:
    """Refuse a player whose hero is dead or in a fight, and show them the way on."""
    if row.died:
        raise Refused(f"{row.name} is dead.", link=reverse("hero"), label="Heroes")
    if row.battle_code:
        link = reverse("battle", args=[row.battle_code])
        raise Refused(f"{row.name} is in a fight.", link=link, label="Back to the fight")


class LoadedHero:
    """A locked hero. Assign to `hero` to change them."""

    def __init__(self, row: Hero) -> None:
        self.row = row
        self.catalog = snapshot.edition(row.edition_id)
        self.hero = self.stored = load(row, self.catalog)

    def save(self) -> None:
        """Store `hero`, and read it back if new items need their ids."""
        if self.hero != self.stored:
            save(self.row, self.stored, self.hero)
            fresh = not all(o.id for o in self.hero.items)
            self.hero = self.stored = load(self.row, self.catalog) if fresh else self.hero


@contextmanager
def acting(player: Player, hero_id: int) -> Iterator[LoadedHero]:
    """One action on one's own living hero, outside a fight, in one transaction."""
    with transaction.atomic():
        row = Hero.objects.select_for_update().filter(pk=hero_id, player=player).first()
        if row is None:
            raise Http404("That is not your hero.")
        require_free(row)
        loaded = LoadedHero(row)
        yield loaded
        loaded.save()
        notices.fire(CHANGED, player=player.pk)
