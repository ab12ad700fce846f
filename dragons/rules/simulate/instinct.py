"""How a careful player picks in a dungeon fight: by the health that each move saves."""

from collections.abc import Mapping

from dragons.rules import damage
from dragons.rules.aftermath import HERO_SEAT
from dragons.rules.engine import move_of, targets
from dragons.rules.fight import Fight, Pick, legal_moves
from dragons.rules.moves import ATTACKS, Move
from dragons.rules.sparring import damage_rate, expected_blow

MARGIN = 1.25  # Over the expected damage, when judging whether a round could kill.
MANA_WORTH = 0.01  # Of a round's damage, for each point.
STATUS_WORTH = 1.3


class Reading:
    """What the hero can see before picking."""

    def __init__(self, fight: Fight, intents: Mapping[int, Pick]) -> None:
        self.fight, self.me = fight, fight.conditions[HERO_SEAT]
        self.meant = {seat: move_of(fight, seat, pick) for seat, pick in intents.items()}
        self.incoming = {
            seat: 0 if self._winds_up(seat) else expected_blow(fight, seat, pick.move, HERO_SEAT)
            for seat, pick in intents.items()
        }
        threat = {seat: self._threat(seat) for seat in intents}
        self.threat = sum(threat.values())
        self.first = max(intents, key=lambda seat: threat[seat] / fight.conditions[seat].health)
        self.pace = 1 + max(
            damage_rate(fight, HERO_SEAT, index, self.first)
            for index in legal_moves(fight, HERO_SEAT)
        )

    def _winds_up(self, seat: int) -> bool:
        return self.meant[seat].effect == "windup" and self.fight.conditions[seat].wound_up is None

    def _threat(self, seat: int) -> float:
        moves = range(len(self.fight.fighters[seat].moves))
        rates = [damage_rate(self.fight, seat, index, HERO_SEAT) for index in moves]
        return sum(rates) / (len(rates) or 1)

    def _before(self, move: Move, seat: int) -> bool:
        theirs = self.meant[seat].priority, self.fight.conditions[seat].stats.speed
        return (move.priority, self.me.stats.speed) > theirs

    def _attack(self, move: Move, pick: Pick) -> tuple[float, float]:
        """The damage dealt, and the damage not taken this round."""
        dealt = spared = 0.0
        chance = move.accuracy / 100
        slow = move.effect == "windup" and self.me.wound_up != pick.move
        for seat in targets(self.fight, HERO_SEAT, move, pick.target):
            foe, meant, first = self.fight.conditions[seat], self.meant[seat], self._before
            blow = damage.blow_range(move, self.me, foe)[0]
            if meant.effect == "guard" and not first(move, seat) and not slow:
                landed = damage.against_guard(move, blow, meant.power)
                if move.effect == "strike":
                    spared -= (blow - landed) * damage.RIPOSTE_SHARE * chance
                blow = landed
            stops = blow >= foe.health or (move.interrupts and foe.wound_up is not None)
            if stops and first(move, seat) and not slow:
                spared += self.incoming[seat] * chance
            useful = min(foe.health, blow * (STATUS_WORTH if move.status else 1))
            # Whatever finishes a foe is as good as a full blow.
            useful = max(useful, self.pace) if blow >= foe.health else useful
            dealt += useful * chance * (1 if seat == self.first else 0.8) / (2 if slow else 1)
        return dealt, spared

    def _guard(self, move: Move) -> tuple[float, float]:
        dealt = spared = 0.0
        for seat, amount in self.incoming.items():
            saved = amount - damage.against_guard(self.meant[seat], round(amount), move.power)
            spared += saved if amount else 0
            dealt += saved * damage.RIPOSTE_SHARE if self.meant[seat].effect == "strike" else 0
        return dealt, spared

    def worth(self, pick: Pick) -> tuple[bool, float]:
        """Whether the hero should live through the round, and the health that the pick is worth."""
        move, me = move_of(self.fight, HERO_SEAT, pick), self.me
        dealt = spared = 0.0
        if move.effect in ATTACKS:
            dealt, spared = self._attack(move, pick)
        elif move.effect == "guard":
            dealt, spared = self._guard(move)
        elif move.effect != "flee":
            spared = min(damage.healing(move, me, me), me.stats.health - me.health)
        lingering = sum(affliction.amount for affliction in me.afflictions)
        sure = spared if move.accuracy >= 90 else 0
        lives = me.health + sure > sum(self.incoming.values()) * MARGIN + lingering
        if move.effect == "potion":
            return lives, spared / me.stats.health - 1  # Only ever to live.
        rounds_saved = dealt / self.pace - move.mana * MANA_WORTH
        return lives, spared + rounds_saved * self.threat

    def hopeless(self) -> bool:
        """Whether the foes will outlast the hero and every potion."""
        me, moves = self.me, self.fight.fighters[HERO_SEAT].moves
        reserve = me.health + sum(
            damage.healing(move, me, me) * (move.uses - used)
            for move, used in zip(moves, me.used, strict=True)
            if move.effect == "potion"
        )
        rounds = sum(self.fight.conditions[seat].health for seat in self.meant) / self.pace
        return rounds * self.threat > reserve


def careful_pick(fight: Fight, intents: Mapping[int, Pick], *, can_recover: bool) -> Pick:
    reading, moves = Reading(fight, intents), fight.fighters[HERO_SEAT].moves
    *options, flight = legal_moves(fight, HERO_SEAT)
    wounded = 2 * reading.me.health < reading.me.stats.health
    if can_recover and wounded and reading.hopeless() and reading.worth(Pick(flight))[0]:
        return Pick(flight)
    picks = [
        Pick(index, target)
        for index in options
        for target in (intents if moves[index].effect in ATTACKS else [HERO_SEAT])
    ]
    return max(picks, key=reading.worth, default=Pick(flight))
