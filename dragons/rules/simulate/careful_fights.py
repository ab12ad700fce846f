"""How a careful player picks in a dungeon fight: each move is played through the engine."""

from collections.abc import Mapping, Sequence
from random import Random

from dragons.rules.ai.matrix import solve
from dragons.rules.ai.practice import vigour
from dragons.rules.ai.worth import rounds_lost
from dragons.rules.combat import damage, engine
from dragons.rules.combat.fight import WAIT, Fight, Pick, legal_moves, move_of
from dragons.rules.dungeon.aftermath import HERO_SEAT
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


class Reading:
    """How much each side deals in a round, by which the fights that can follow are valued."""

    def __init__(self, fight: Fight) -> None:
        mine, foes = fight.fighters[HERO_SEAT].moves, fight.foes(HERO_SEAT)
        own = {}
        for seat in foes:
            moves = fight.fighters[seat].moves
            own[seat] = sum(_rate(fight, seat, move, HERO_SEAT) for move in moves) / len(moves)
        # Without haste, a hero who is safe behind a guard might stay there for ever.
        haste = max(1, fight.round / PATIENCE) ** 2
        own = {seat: threat * haste for seat, threat in own.items()}
        self.threat = sum(own.values())
        self.threats = {
            seat: threat + SUPPORT * (self.threat - threat) * _helps(fight, seat)
            for seat, threat in own.items()
        }
        paid = (move for move in mine if move.mana <= fight.states[HERO_SEAT].mana)
        self.pace = 1 + max((_rate(fight, HERO_SEAT, move, foes[0]) for move in paid), default=0)

    def value(self, fight: Fight) -> float:
        """The health with which the hero can expect to leave this fight."""
        me = fight.states[HERO_SEAT]
        lives = {s: LINGERING + max(0, vigour(fight, s)) / self.pace for s in fight.foes(HERO_SEAT)}
        if not me.health:
            return DEAD - sum(lives.values())
        rounds = cost = threat = 0.0
        for seat in sorted(lives, key=lambda seat: -self.threats[seat] / lives[seat]):
            rounds, threat = rounds + lives[seat], threat + self.threats[seat]
            cost += (rounds - rounds_lost(fight, seat, lives[seat])) * self.threats[seat]
            cost += self._looming(fight, seat, lives[seat])
        ahead = me.mana * MANA_WORTH * self.threat - rounds_lost(fight, HERO_SEAT, rounds) * threat
        # A wind-up is wasted if the next round goes on answering a foe's.
        if me.wound_up is not None and all(fight.states[seat].wound_up is None for seat in lives):
            blow = damage.force(fight.fighters[HERO_SEAT].moves[me.wound_up], me.stats) / self.pace
            ahead += (min(blow, rounds) - 1) * threat
        barrier = sum(active.barrier for active in me.statuses)
        health = me.health if not lives else vigour(fight, HERO_SEAT) - (1 - BARRIER) * barrier
        dread = DREAD * max(0, LOW * me.stats.health - health) * bool(lives)
        return health + ahead - cost - dread

    def _looming(self, fight: Fight, seat: int, life: float) -> float:
        """What a foe's wound-up blow will cost."""
        if (index := fight.states[seat].wound_up) is None:
            return 0
        mine = zip(fight.fighters[HERO_SEAT].moves, fight.states[HERO_SEAT].ready_at, strict=True)
        ready = life <= 1 + LINGERING or any(
            at <= fight.round and (move.stance == "guard" or move.interrupts) for move, at in mine
        )
        blow = _blow(fight, seat, fight.fighters[seat].moves[index], HERO_SEAT)
        return blow * (ANSWERED if ready else 1)

    def after(self, fight: Fight, pick: Pick, others: Mapping[int, Pick]) -> float:
        return self.value(engine.play(fight, {HERO_SEAT: pick, **others}, Foreseen())[0])

    def worths(
        self, fight: Fight, picks: Sequence[Pick], others: Mapping[int, Pick]
    ) -> list[float]:
        """Of each pick. A miss is as good as waiting, and a potion costs what it would heal."""
        me, found, waiting = fight.states[HERO_SEAT], [], None
        for pick in picks:
            move, worth = move_of(fight, HERO_SEAT, pick), self.after(fight, pick, others)
            if move.accuracy < 100:
                waiting = waiting or self.after(fight, Pick(WAIT), others)
                worth += (waiting - worth) * (100 - move.accuracy) / 100
            if move.stance == "potion":
                worth -= damage.healing(move, me, me) * BARRIER
            found.append(worth)
        return found

    def hopeless(self, fight: Fight) -> bool:
        """Whether the foes will outlast the hero and every potion."""
        me = fight.states[HERO_SEAT]
        potions = sum(
            damage.healing(move, me, me) * (move.uses - used)
            for move, used in zip(fight.fighters[HERO_SEAT].moves, me.used, strict=True)
            if move.stance == "potion"
        )
        return 2 * me.health < me.stats.health and self.value(fight) + potions < 0


def _helps(fight: Fight, seat: int) -> bool:
    fighter = fight.fighters[seat]
    heals = any(move.stance == "heal" for move in fighter.moves)
    return heals or any(effect.target == "allies" for effect in fighter.stats.effects)


def options(fight: Fight, aims: Sequence[int]) -> list[Pick]:
    """Each open move but fleeing, and an attack on one foe at each of these."""
    picks: list[Pick] = []
    for pick in map(Pick, legal_moves(fight, HERO_SEAT)):
        move = move_of(fight, HERO_SEAT, pick)
        if move.attacks and not move.area:
            picks += (Pick(pick.move, seat) for seat in aims)
        elif move.stance != "flee":
            picks.append(pick)
    return picks or [Pick(legal_moves(fight, HERO_SEAT)[0])]


def careful_pick(fight: Fight, intents: Mapping[int, Pick], *, can_recover: bool) -> Pick:
    reading, foes = Reading(fight), fight.foes(HERO_SEAT)
    picks = options(fight, foes)
    if not intents:
        return _against_a_mind(reading, fight, picks, foes[0])
    worths, last = reading.worths(fight, picks, intents), len(fight.fighters[HERO_SEAT].moves) - 1
    if can_recover and last in legal_moves(fight, HERO_SEAT) and reading.hopeless(fight):
        fled, _ = engine.play(fight, {HERO_SEAT: Pick(last), **intents}, Foreseen())
        if fled.outcome and fled.outcome.how == "flight":
            return Pick(last)
    return picks[worths.index(max(worths))]


def _against_a_mind(reading: Reading, fight: Fight, picks: Sequence[Pick], foe: int) -> Pick:
    """The soundest mix, against a foe who shows no intent."""
    worst = -2.0 * fight.states[HERO_SEAT].stats.health + reading.value(fight)
    replies = [reading.worths(fight, picks, {foe: Pick(i)}) for i in legal_moves(fight, foe)]
    mix = solve([[max(worst, worth) for worth in row] for row in zip(*replies, strict=True)]).rows
    return Random(str([(fight.round, s.health) for s in fight.states])).choices(picks, mix)[0]
