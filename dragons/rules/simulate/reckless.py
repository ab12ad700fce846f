"""Random play: any door, any move, any purchase. It does spend its points and wear its loot."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import get_args

from dragons.rules.combat.fight import Fight, Pick, Picks, legal_moves
from dragons.rules.content import Choice, Upgrade
from dragons.rules.dice import draw
from dragons.rules.dungeon import between_fights
from dragons.rules.dungeon.rooms import Room
from dragons.rules.heroes import gear, growth, relics
from dragons.rules.heroes.hero import Attribute, Owned
from dragons.rules.moves import Move
from dragons.rules.refusal import Refused
from dragons.rules.simulate.expedition import Expedition


class Reckless(Expedition):
    def door(self, options: Sequence[Room]) -> Room:
        return draw(self.dice, options)

    def answer(self, choices: Sequence[Choice]) -> Choice | None:
        return draw(self.dice, [*choices, None])

    def camp(self, ways: Sequence[tuple[Move, Upgrade]]) -> tuple[Move, Upgrade] | None:
        return draw(self.dice, [draw(self.dice, ways), None]) if ways else None

    def pick(self, fight: Fight, known: Picks) -> Pick:
        # The last move is the flight, which would only bring the hero back to the same room.
        moves = legal_moves(fight, self.seat)
        return Pick(draw(self.dice, moves[:-1] or moves), draw(self.dice, fight.foes(self.seat)))

    def tidy(self, floor: Iterable[Owned]) -> None:
        dice, pacing = self.dice, self.catalog.pacing
        for thing in floor:
            wearable = gear.slots_for(self.hero, thing.item)
            self.hero, _ = (
                gear.put_on(self.hero, thing) if wearable else gear.stow(self.hero, [thing])
            )
        for _ in range(self.hero.skill_points):
            self.hero = growth.spend_point(self.hero, draw(dice, get_args(Attribute)))
        if self.hero.offer:
            self.hero = relics.take(self.hero, draw(dice, self.hero.offer).id)
        while perks := growth.perks_on_offer(self.hero, self.seed, self.catalog):
            self.hero = growth.pick_perk(self.hero, draw(dice, perks).id, self.seed, self.catalog)
        with suppress(Refused):
            if self.room.kind == "shrine":
                self.hero = between_fights.bless(
                    self.hero, draw(dice, get_args(between_fights.Blessing)), pacing
                )
        with suppress(Refused):
            for stall in (self.stalls[clerk.id] for clerk in self.room.clerks):
                while stall.shelves:
                    self.buy(stall, draw(dice, list(stall.shelves)))
        with suppress(Refused):
            if self.hero.backpack:
                thing = draw(dice, self.hero.backpack)
                eats = thing.item.type == "ration"
                self.hero = (
                    between_fights.rest(self.hero, pacing)
                    if eats
                    else between_fights.use(self.hero, thing)
                )
