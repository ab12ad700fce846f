"""The one engine: a fight and everyone's picks give the next fight, and what happened."""

from collections.abc import Mapping
from copy import copy

from dragons.rules import damage
from dragons.rules.dice import Dice
from dragons.rules.events import Event
from dragons.rules.fight import (
    MAX_ROUNDS,
    TIMEOUT,
    WAIT,
    Affliction,
    Fight,
    Outcome,
    Pick,
)
from dragons.rules.moves import ATTACKS, BRACE, Move
from dragons.rules.wear import is_armor, wear

D100 = 100
TIE_DIE = 10**6
IDLE = Move("wait", "guard")


def play(fight: Fight, picks: Mapping[int, Pick], dice: Dice) -> tuple[Fight, list[Event]]:
    """Resolve a round, given a legal pick for each standing seat. `fight` is left as it was."""
    current = _Round(fight, dice)
    late = [seat for seat, pick in picks.items() if pick.move == TIMEOUT]
    current.events += [Event("late", seat) for seat in sorted(late)]
    if late and not fight.forgiving:
        sides = {fight.fighters[seat].side for seat in late}
        outcome = Outcome("timeout", 1 - sides.pop()) if len(sides) == 1 else Outcome("abandoned")
        return current.result(outcome), current.events
    seats = order(fight, picks, dice)
    for seat in seats:
        if current.conditions[seat].health > 0 and not current.outcome:
            current.act(seat, picks[seat])
    if not current.outcome:
        current.close(seats)
    capped = Outcome("cap") if fight.round >= MAX_ROUNDS else None
    return current.result(current.outcome or capped), current.events


def move_of(fight: Fight, seat: int, pick: Pick) -> Move:
    if pick.move >= 0:
        return fight.fighters[seat].moves[pick.move]
    return IDLE if pick.move == WAIT else BRACE


def order(fight: Fight, picks: Mapping[int, Pick], dice: Dice) -> list[int]:
    """Higher priority first, then higher speed, then a die."""
    ranks = {
        seat: (move_of(fight, seat, picks[seat]).priority, fight.conditions[seat].stats.speed)
        for seat in sorted(picks)
    }
    if len(set(ranks.values())) == len(ranks):
        return sorted(ranks, key=ranks.__getitem__, reverse=True)
    return sorted(ranks, key=lambda seat: (ranks[seat], dice.roll(TIE_DIE, "order")), reverse=True)


def targets(fight: Fight, seat: int, move: Move, chosen: int) -> list[int]:
    """Whom a move reaches. Without a standing choice it is the first foe, or oneself."""
    attack = move.effect in ATTACKS
    candidates = fight.foes(seat) if attack else fight.allies(seat)
    if move.area:
        return candidates
    if chosen in candidates:
        return [chosen]
    return candidates[:1] if attack else [seat]


class _Round:
    """A round being resolved, on copies of the fighters' conditions."""

    def __init__(self, before: Fight, dice: Dice) -> None:
        self.conditions = tuple(map(copy, before.conditions))
        self.fight = Fight(before.fighters, self.conditions, before.round, before.forgiving)
        self.dice = dice
        self.events: list[Event] = []
        self.outcome: Outcome | None = None
        self.guards: dict[int, tuple[int, int]] = {}  # Guarded seat: (share blocked, by whom).
        self.staggered: set[int] = set()
        self.caught: list[tuple[int, str]] = []  # New statuses, which hurt from next round on.
        self.fallen: list[int] = []

    def result(self, outcome: Outcome | None) -> Fight:
        fight = self.fight
        return Fight(fight.fighters, self.conditions, fight.round + 1, fight.forgiving, outcome)

    def act(self, seat: int, pick: Pick) -> None:
        me, move = self.conditions[seat], move_of(self.fight, seat, pick)
        unleashed = me.wound_up == pick.move
        me.wound_up = None
        if pick.move == WAIT:
            self.events.append(Event("waits", seat))
            return
        if move.effect == "windup" and seat in self.staggered:
            return
        if move.effect == "windup" and not unleashed:
            self.pay(seat, pick.move, move)
            me.wound_up = pick.move
            self.events.append(Event("windup", seat, note=move.name))
            return
        if pick.move >= 0 and not unleashed:
            self.pay(seat, pick.move, move)
        self.events.append(Event("uses", seat, note=move.name))
        landed = False
        for target in targets(self.fight, seat, move, pick.target):
            if not me.health:  # A riposte or thorns can fell an attacker between two targets.
                break
            if not self.passes(move.accuracy, "hit"):
                self.events.append(Event("miss", seat, target, note=move.kind))
            elif move.effect in ATTACKS:
                self.strike(seat, move, target)
                landed = True
            else:
                self.aid(seat, move, target)
        if landed and (hero := self.fight.fighters[seat].hero):
            self.events += wear(
                hero, seat, me, lambda i: i.type == "weapon" and i.kind == move.kind
            )
        self.judge()

    def passes(self, chance: int, purpose: str) -> bool:
        return chance >= D100 or damage.hits(chance, self.dice.roll(D100, purpose, chance))

    def pay(self, seat: int, index: int, move: Move) -> None:
        me = self.conditions[seat]
        me.mana = max(0, me.mana - move.mana)
        me.used = (*me.used[:index], me.used[index] + 1, *me.used[index + 1 :])
        if move.cooldown:
            # A wind-up's rest begins once it could have been unleashed.
            ready = self.fight.round + move.cooldown + 1 + (move.effect == "windup")
            me.ready_at = (*me.ready_at[:index], ready, *me.ready_at[index + 1 :])

    def aid(self, seat: int, move: Move, target: int) -> None:
        patient = self.conditions[target]
        if move.effect == "flee":
            self.events.append(Event("flees", seat))
            self.outcome = Outcome("flight")
        elif move.effect == "guard":
            self.guards[target] = max(self.guards.get(target, (0, seat)), (move.power, seat))
            self.events.append(Event("guard", seat, target))
        else:
            if move.power:
                self.heal(seat, target, damage.healing(move, self.conditions[seat], patient))
            if move.restores:
                full = patient.stats.mana
                gain = min(full - patient.mana, damage.share_of(full, move.restores))
                patient.mana += gain
                self.events.append(Event("mana", seat, target, gain))

    def heal(self, seat: int, target: int, amount: int) -> None:
        patient = self.conditions[target]
        gain = min(amount, patient.stats.health - patient.health)
        patient.health += gain
        self.events.append(Event("heal", seat, target, gain))

    def strike(self, seat: int, move: Move, target: int) -> None:
        me, foe = self.conditions[seat], self.conditions[target]
        rolls, armor_roll = damage.ARMOR_ROLLS, 0
        if damage.meets_armor(move, foe.stats):
            armor_roll = rolls[self.dice.roll(len(rolls), "armor") - 1]
        full = amount = damage.blow(move, me, foe, armor_roll)
        guard, guardian = self.guards.get(target, (0, target))
        blocked = guard and move.effect != "feint"
        if guard:
            amount = damage.against_guard(move, full, guard)
            what = "blocked" if blocked else "punished"
            self.events.append(Event(what, seat, target, abs(full - amount)))
        self.hurt(Event("hit", seat, target, amount, move.kind))
        if foe.health and (hero := self.fight.fighters[target].hero):
            self.events += wear(hero, target, foe, is_armor)
        if foe.health and not blocked:
            self.afflict(seat, move, target, full)
        if me.stats.leech and 0 < me.health < me.stats.health:
            self.heal(seat, seat, damage.share_of(amount, me.stats.leech))
        if amount < full and move.effect == "strike" and self.conditions[guardian].health:
            back = damage.rounded((full - amount) * damage.RIPOSTE_SHARE)
            self.hurt(Event("riposte", guardian, seat, back))
        if foe.stats.thorns and move.kind == "melee":
            self.hurt(Event("thorns", target, seat, damage.share_of(amount, foe.stats.thorns)))

    def afflict(self, seat: int, move: Move, target: int, amount: int) -> None:
        """What an unblocked hit does besides damage."""
        foe = self.conditions[target]
        if move.interrupts and foe.wound_up is not None:
            name = self.fight.fighters[target].moves[foe.wound_up].name
            self.events.append(Event("interrupted", seat, target, note=name))
            self.staggered.add(target)
            foe.wound_up = None
        if move.status and self.passes(move.status_chance, "status"):
            if not foe.suffers(move.status):
                self.caught.append((target, move.status))
            lingers = move.status in ("burn", "bleed")
            each = damage.rounded(amount * damage.LINGERING_SHARE) if lingers else 0
            fresh = Affliction(move.status, self.fight.round + damage.STATUS_ROUNDS, each)
            foe.afflictions = (*(a for a in foe.afflictions if a.status != move.status), fresh)
            self.events.append(Event(move.status, seat, target))

    def hurt(self, event: Event) -> None:
        victim = self.conditions[event.target]
        if victim.health:
            self.events.append(event)
            victim.health = max(0, victim.health - event.amount)
            if not victim.health:
                self.fallen.append(event.target)

    def judge(self) -> None:
        """End the fight if a side has fallen. Otherwise say who has."""
        if not self.fallen:
            return
        sides = {self.fight.fighters[seat].side for seat in self.fight.standing()}
        if len(sides) > 1:
            self.events += [Event("falls", seat) for seat in self.fallen]
        else:
            self.outcome = Outcome("knockout", sides.pop()) if sides else Outcome("draw")
        self.fallen = []

    def close(self, seats: list[int]) -> None:
        """The end of a round: burns and bleeds hurt, mana returns, monsters grow angry.

        Whoever acted last suffers first, so that of two who bleed the quicker is left standing.
        """
        now = self.fight.round
        for seat in reversed(seats):
            me = self.conditions[seat]
            if me.afflictions:
                for a in me.afflictions:
                    if a.amount and (seat, a.status) not in self.caught:
                        self.hurt(Event("lingers", seat, seat, a.amount, a.status))
                me.afflictions = tuple(a for a in me.afflictions if a.until > now and me.health)
                self.judge()
                if self.outcome:
                    return
            if me.stats.regain:
                me.mana = min(me.stats.mana, me.mana + me.stats.regain)
            angry = self.fight.fighters[seat].enraged_from and 0 < 2 * me.health <= me.stats.health
            if angry and not me.enraged:
                me.enraged = True
                self.events.append(Event("enraged", seat))
