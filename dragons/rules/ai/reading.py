"""How well a fight against monsters stands for its heroes, and what a pick would make of it."""

from collections.abc import Sequence

from dragons.rules.ai.practice import net_health
from dragons.rules.ai.worth import rounds_lost
from dragons.rules.combat import damage, engine
from dragons.rules.combat.fight import WAIT, Fight, Pick, Picks, legal_moves, move_of
from dragons.rules.moves import Move

LIKELY = 60  # The chance from which a status or an effect is counted on.
PATIENCE = 6  # The rounds after which a hero grows ever keener to end the fight.
DEAD = -1e6
LINGERING = 0.4  # The rounds that a foe costs by standing at all.
SUPPORT = 0.5  # The share of its allies' threat that is put down to a foe who helps them.
ANSWERED = 0.3  # What is left of a wound-up blow that the hero is ready for.
BARRIER = 0.7  # The worth of a point of barrier, which may run out unused.
MANA_WORTH = 0.015  # Of a round, for each point.
LOW, DREAD = 0.3, 1.5  # Below this share of full health, each point counts this much more.
FALLEN = 0.6  # The share of full health that a hero's fall costs their party, besides their blows.


class Foreseen:
    """Dice for looking ahead: every blow lands, and only what is likely follows from it."""

    def roll(self, sides: int, purpose: str, needs: int = 0, seat: int = -1, name: str = "") -> int:
        if not needs:
            return (sides + 1) // 2
        return 1 if purpose == "hit" or needs >= LIKELY else sides


def _blow(fight: Fight, seat: int, move: Move, target: int) -> float:
    states, rules = fight.states, fight.rules
    return damage.blow(rules, move, states[seat], states[target], rules.armor_most)


def _rate(fight: Fight, seat: int, move: Move, target: int) -> float:
    slow = 2 if move.stance == "windup" else 1
    return move.attacks and _blow(fight, seat, move, target) * move.accuracy / 100 / slow


def _threat(fight: Fight, seat: int, hero: int, party: int) -> float:
    """A foe's damage in a round. A blow at one hero of a party also reaches the others in part."""
    moves = fight.fighters[seat].moves
    reach = {True: party, False: (1 + party) / 2}
    return sum(_rate(fight, seat, move, hero) * reach[move.area] for move in moves) / len(moves)


def _pace(fight: Fight, hero: int, foe: int) -> float:
    paid = (move for move in fight.fighters[hero].moves if move.mana <= fight.states[hero].mana)
    return 1 + max((_rate(fight, hero, move, foe) for move in paid), default=0)


class Reading:
    """How much each side deals in a round, by which one hero values the fights that can follow."""

    def __init__(self, fight: Fight, seat: int) -> None:
        self.seat, foes = seat, fight.foes(seat)
        party = (*fight.allies(seat), *fight.fallen(seat))
        # Without haste, a hero who is safe behind a guard might stay there for ever.
        haste = max(1, fight.round / PATIENCE) ** 2
        own = {foe: _threat(fight, foe, seat, len(party)) * haste for foe in foes}
        self.threat = sum(own.values())
        self.threats = {
            foe: threat + SUPPORT * (self.threat - threat) * _helps(fight, foe)
            for foe, threat in own.items()
        }
        self.paces = {hero: _pace(fight, hero, foes[0]) for hero in party}

    def value(self, fight: Fight) -> float:
        """The health with which the heroes can expect to leave this fight, in all."""
        standing = fight.allies(self.seat)
        pace = sum(self.paces[hero] for hero in standing or self.paces)
        lives = {s: LINGERING + max(0, net_health(fight, s)) / pace for s in fight.foes(self.seat)}
        if not standing:
            return DEAD - sum(lives.values())
        rounds = cost = threat = 0.0
        for foe in sorted(lives, key=lambda foe: -self.threats[foe] / lives[foe]):
            rounds, threat = rounds + lives[foe], threat + self.threats[foe]
            cost += (rounds - rounds_lost(fight, foe, lives[foe])) * self.threats[foe]
            cost += self._looming(fight, foe, lives[foe], standing)
        answering = any(fight.states[foe].wound_up is not None for foe in lives)
        health = ahead = dread = 0.0
        for hero in self.paces:
            me, share = fight.states[hero], self.paces[hero] / pace
            if not me.health:
                dread += FALLEN * me.stats.health * bool(lives)
                continue
            gain = me.mana * MANA_WORTH * self.threat - rounds_lost(fight, hero, rounds) * threat
            # A wind-up is wasted if the next round goes on answering a foe's.
            if me.wound_up is not None and not answering:
                blow = damage.force(fight.fighters[hero].moves[me.wound_up], me.stats)
                gain += (min(blow / self.paces[hero], rounds) - 1) * threat
            left = me.health if not lives else net_health(fight, hero) - (1 - BARRIER) * me.barrier
            health, ahead = health + left, ahead + gain * share
            dread += DREAD * max(0, LOW * me.stats.health - left) * bool(lives)
        return health + ahead - cost - dread

    def _looming(self, fight: Fight, foe: int, life: float, standing: Sequence[int]) -> float:
        """What a foe's wound-up blow will cost."""
        if (index := fight.states[foe].wound_up) is None:
            return 0
        ready = life <= 1 + LINGERING or any(
            at <= fight.round and (move.stance == "guard" or move.interrupts)
            for s in standing
            for move, at in zip(fight.fighters[s].moves, fight.states[s].ready_at, strict=True)
        )
        blow = _blow(fight, foe, fight.fighters[foe].moves[index], standing[0])
        return blow * (1 + len(standing)) / 2 * (ANSWERED if ready else 1)

    def after(self, fight: Fight, pick: Pick, others: Picks) -> float:
        return self.value(engine.play(fight, {**others, self.seat: pick}, Foreseen())[0])

    def worths(self, fight: Fight, picks: Sequence[Pick], others: Picks) -> list[float]:
        """Of each pick. A miss is as good as waiting, and a potion costs what it would heal."""
        me, found, waiting = fight.states[self.seat], [], None
        for pick in picks:
            move, worth = move_of(fight, self.seat, pick), self.after(fight, pick, others)
            if move.accuracy < 100:
                waiting = waiting or self.after(fight, Pick(WAIT), others)
                worth += (waiting - worth) * (100 - move.accuracy) / 100
            if move.stance == "potion":
                worth -= damage.healing(move, me, me) * BARRIER
            found.append(worth)
        return found

    def hopeless(self, fight: Fight) -> bool:
        """Whether the foes will outlast the hero and every potion."""
        me = fight.states[self.seat]
        potions = sum(
            damage.healing(move, me, me) * (move.uses - used)
            for move, used in zip(fight.fighters[self.seat].moves, me.used, strict=True)
            if move.stance == "potion"
        )
        return 2 * me.health < me.stats.health and self.value(fight) + potions < 0


def _helps(fight: Fight, seat: int) -> bool:
    fighter = fight.fighters[seat]
    heals = any(move.stance == "heal" for move in fighter.moves)
    return heals or any(effect.target == "allies" for effect in fighter.stats.effects)


def options(fight: Fight, seat: int, aims: Sequence[int]) -> list[Pick]:
    """Each open move but fleeing, and an attack on one foe at each of these."""
    picks: list[Pick] = []
    for pick in map(Pick, legal_moves(fight, seat)):
        move = move_of(fight, seat, pick)
        if move.attacks and not move.area:
            picks += (Pick(pick.move, aim) for aim in aims)
        elif move.stance != "flee":
            picks.append(pick)
    return picks or [Pick(legal_moves(fight, seat)[0])]
