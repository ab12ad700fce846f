"""How a careful player picks in a dungeon fight: by the health that each move saves."""

from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from dragons.rules.ai.dice_tree import outcomes
from dragons.rules.ai.practice import damage_rate, expected_blow, vigour
from dragons.rules.ai.worth import rounds_lost, stripped
from dragons.rules.combat import damage
from dragons.rules.combat.fight import Fight, Pick, legal_moves, move_of, targets
from dragons.rules.dungeon.aftermath import HERO_SEAT
from dragons.rules.moves import ATTACKS, Move

MARGIN = 1.25  # Over the expected damage, when judging whether a round could kill.
SHORTLIST = 2  # Moves that are played through, besides those that may surprise.
MANA_WORTH = 0.01  # Of a round's damage, for each point.


class Reading:
    """What the hero can see before picking."""

    def __init__(self, fight: Fight, intents: Mapping[int, Pick]) -> None:
        self.fight, self.rules, self.me = fight, fight.rules, fight.states[HERO_SEAT]
        self.intents = intents
        self.meant = {seat: move_of(fight, seat, pick) for seat, pick in intents.items()}
        self.incoming = {
            seat: 0 if self._winds_up(seat) else expected_blow(fight, seat, pick.move, HERO_SEAT)
            for seat, pick in intents.items()
        }
        self.threats = threat = {seat: self._threat(seat) for seat in intents}
        self.threat = sum(threat.values())
        self.first = max(intents, key=lambda seat: threat[seat] / fight.states[seat].health)
        self.pace = 1 + max(
            damage_rate(fight, HERO_SEAT, index, self.first)
            for index in legal_moves(fight, HERO_SEAT)
        )

    def _winds_up(self, seat: int) -> bool:
        return self.meant[seat].stance == "windup" and self.fight.states[seat].wound_up is None

    def _threat(self, seat: int) -> float:
        moves = range(len(self.fight.fighters[seat].moves))
        rates = [damage_rate(self.fight, seat, index, HERO_SEAT) for index in moves]
        return sum(rates) / (len(rates) or 1)

    def _before(self, move: Move, seat: int) -> bool:
        theirs = self.meant[seat].priority, self.fight.states[seat].stats.speed
        return (move.priority, self.me.stats.speed) > theirs

    def _attack(self, move: Move, pick: Pick) -> tuple[float, float]:
        """The damage dealt, and the damage not taken this round."""
        dealt = spared = 0.0
        chance = move.accuracy / 100
        slow = move.stance == "windup" and self.me.wound_up != pick.move
        for seat in targets(self.fight, HERO_SEAT, move, pick.target):
            foe, meant, first = self.fight.states[seat], self.meant[seat], self._before
            blow = damage.blow(self.rules, move, self.me, foe, self.rules.armor_least)
            if meant.stance == "guard" and not first(move, seat) and not slow:
                landed = damage.against_guard(self.rules, move, blow, meant.power)
                if move.stance == "strike":
                    spared -= (blow - landed) * self.rules.riposte / 100 * chance
                blow = landed
            stops = blow >= foe.health or (move.interrupts and foe.wound_up is not None)
            if stops and first(move, seat) and not slow:
                spared += self.incoming[seat] * chance
            useful: float = min(foe.health, blow)
            # Whatever finishes a foe is as good as a full blow.
            useful = max(useful, self.pace) if blow >= foe.health else useful
            dealt += useful * chance * (1 if seat == self.first else 0.8) / (2 if slow else 1)
        return dealt, spared

    def _guard(self, move: Move) -> tuple[float, float]:
        dealt = spared = 0.0
        for seat, amount in self.incoming.items():
            through = damage.against_guard(self.rules, self.meant[seat], round(amount), move.power)
            saved = amount - through
            spared += saved if amount else 0
            dealt += saved * self.rules.riposte / 100 if self.meant[seat].stance == "strike" else 0
        return dealt, spared

    @cached_property
    def _plain(self) -> Fight:
        return stripped(self.fight)

    def _value(self, fight: Fight) -> float:
        """How the hero stands, in health. A foe's health costs what it deals while it lasts."""
        rounds = value = 0.0
        for seat, threat in self.threats.items():
            life = max(0, vigour(fight, seat)) / self.pace
            value += rounds_lost(fight, seat, life) * threat - life * self.threat
            rounds += life
        spare = fight.states[HERO_SEAT].mana * MANA_WORTH - rounds_lost(fight, HERO_SEAT, rounds)
        for active in fight.states[HERO_SEAT].statuses:
            # No barrier is worth more than the damage that will come while it lasts.
            value -= max(0, active.barrier - self.threat * (active.until - fight.round + 1))
        return value + vigour(fight, HERO_SEAT) + spare * self.threat

    def extra(self, pick: Pick) -> float:
        """What statuses and effects add to a pick: the round is played with them, and without."""
        fight, move = self.fight, move_of(self.fight, HERO_SEAT, pick)
        if not (move.status or fight.has_effects):
            return 0
        picks = {HERO_SEAT: pick}
        if fight.has_effects:
            picks |= self.intents
        if move.stance == "windup" and self.me.wound_up != pick.move:
            # It is judged as it will land, and takes two rounds.
            states = (replace(self.me, wound_up=pick.move), *fight.states[1:])
            return Reading(replace(fight, states=states), self.intents).extra(pick) / 2
        real, plain = (
            sum(chance * self._value(after) for chance, after in outcomes(each, picks, sure=True))
            for each in (fight, self._plain)
        )
        return (real - plain) * move.accuracy / 100

    def worth(self, pick: Pick) -> tuple[bool, float]:
        """Whether the hero should live through the round, and the health that the pick is worth."""
        move, me = move_of(self.fight, HERO_SEAT, pick), self.me
        dealt = spared = 0.0
        if move.stance in ATTACKS:
            dealt, spared = self._attack(move, pick)
        elif move.stance == "guard":
            dealt, spared = self._guard(move)
        elif move.stance != "flee":
            spared = min(damage.healing(move, me, me), me.stats.health - me.health)
        lingering = sum(active.damage for active in me.statuses)
        sure = spared if move.accuracy >= 90 else 0
        lives = me.health + sure > sum(self.incoming.values()) * MARGIN + lingering
        if move.stance == "potion":
            return lives, spared / me.stats.health - 1  # Only ever to live.
        rounds_saved = dealt / self.pace - move.mana * MANA_WORTH
        return lives, spared + rounds_saved * self.threat

    def hopeless(self) -> bool:
        """Whether the foes will outlast the hero and every potion."""
        me, moves = self.me, self.fight.fighters[HERO_SEAT].moves
        reserve = me.health + sum(
            damage.healing(move, me, me) * (move.uses - used)
            for move, used in zip(moves, me.used, strict=True)
            if move.stance == "potion"
        )
        rounds = sum(self.fight.states[seat].health for seat in self.meant) / self.pace
        return rounds * self.threat > reserve


def careful_pick(fight: Fight, intents: Mapping[int, Pick], *, can_recover: bool) -> Pick:
    reading, moves = Reading(fight, intents), fight.fighters[HERO_SEAT].moves
    *options, flight = legal_moves(fight, HERO_SEAT)
    wounded = 2 * reading.me.health < reading.me.stats.health
    if can_recover and wounded and reading.hopeless() and reading.worth(Pick(flight))[0]:
        return Pick(flight)
    worths = {
        Pick(index, target): reading.worth(Pick(index, target))
        for index in options
        for target in (intents if moves[index].attacks else [HERO_SEAT])
    }
    best: dict[int, Pick] = {}
    for pick in sorted(worths, key=worths.__getitem__, reverse=True):
        best.setdefault(pick.move, pick)
    shortlist = [
        pick
        for rank, pick in enumerate(best.values())
        if rank < SHORTLIST or _may_surprise(moves[pick.move], fight)
    ]
    return max(
        shortlist,
        key=lambda p: (worths[p][0], worths[p][1] + reading.extra(p)),
        default=Pick(flight),
    )


def _may_surprise(move: Move, fight: Fight) -> bool:
    """Whether it could be worth much more than its plain numbers say."""
    # An effect with no source is a bonus, such as leech, which follows the damage dealt.
    listed = any(effect.source for state in fight.states for effect in state.stats.effects)
    return bool(move.status or move.effects or listed)
