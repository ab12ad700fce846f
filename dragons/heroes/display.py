"""A hero as the pages show them."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache

from markupsafe import Markup

from dragons.heroes import actions
from dragons.heroes.cards import Card, as_dressed, card_for
from dragons.heroes.store import LoadedHero
from dragons.rules.combat.damage import force
from dragons.rules.combat.fighters import stats_for
from dragons.rules.content import Perk, Relic, Slot
from dragons.rules.dungeon import between_fights
from dragons.rules.heroes import gear, growth, levels
from dragons.rules.heroes.hero import Owned
from dragons.rules.heroes.sheet import sheet_for
from dragons.rules.moves import Move
from dragons.rules.refusal import Refused
from dragons.web.fragments import macro


@lru_cache(maxsize=2048)
def _relics(name: str, shown: Relic | tuple[Relic, ...], might: float) -> Markup:
    """Relics take many words, and seldom change from one room to the next."""
    return macro("hero/relic_widgets.html", name)(shown, might)


class ShownHero:
    """A hero, with what their pages work out about them."""

    def __init__(self, loaded: LoadedHero) -> None:
        self.row, self.hero, self.catalog = loaded.row, loaded.hero, loaded.catalog
        self.sheet, self.stats = sheet_for(self.hero), stats_for(self.hero)
        self.dressed = as_dressed(self.hero)
        self.weight, self.capacity = gear.weight(self.hero), gear.capacity(self.hero)
        self.level_began = levels.experience_for(self.hero.level)
        self.level_ends = levels.experience_for(self.hero.level + 1)
        self.points_to_go = levels.points_to_next_level(self.hero.experience)
        self.rations = len(between_fights.rations(self.hero))
        self.castable = [move for move in self.hero.moves if between_fights.is_castable(move)]

    @cached_property
    def perks(self) -> list[Perk]:
        return growth.perks_on_offer(self.hero, actions.pick_seed(self.row), self.catalog)

    @cached_property
    def relics(self) -> Markup:
        return _relics("held", self.hero.relics, self.stats.might)

    def relic_face(self, relic: Relic) -> Markup:
        return _relics("face", relic, self.stats.might)

    def refuses(self, rule: Callable[..., object], *args: object) -> bool:
        """A button is off if the rule behind it would say no."""
        try:
            rule(self.hero, *args)
        except Refused:
            return True
        return False

    def force(self, move: Move) -> int:
        return force(move, self.stats)

    def card(self, owned: Owned, copies: int = 1) -> Card:
        return card_for(self.dressed, owned, copies)

    def cards(self, things: Iterable[Owned]) -> list[Card]:
        """Things that are alike share a card."""
        piles: dict[tuple[int, int, str | None], list[Owned]] = {}
        for thing in things:
            piles.setdefault((thing.item.id, thing.durability, thing.slot), []).append(thing)
        return [self.card(pile[0], len(pile)) for pile in piles.values()]

    @cached_property
    def backpack(self) -> list[Card]:
        return self.cards(sorted(self.hero.backpack, key=lambda o: (o.item.type, o.item.name)))

    @cached_property
    def worn(self) -> dict[Slot | None, Card]:
        return {owned.slot: self.card(owned) for owned in self.hero.worn}
