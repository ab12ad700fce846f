"""One fighter's turn: paying for the move that they picked, and trying it on each target."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from dragons.rules.amounts import share_of
from dragons.rules.combat import damage
from dragons.rules.combat.events import Event
from dragons.rules.combat.fight import WAIT, Outcome, Pick, move_of, raising_cost, targets
from dragons.rules.combat.wear import wear
from dragons.rules.content import is_armor
from dragons.rules.moves import ATTACKS, Move

if TYPE_CHECKING:
    from dragons.rules.combat.round import Round


def take_turn(current: "Round", seat: int, pick: Pick) -> None:
    me, move = current.states[seat], move_of(current.fight, seat, pick)
    unleashed = me.wound_up == pick.move
    me.wound_up = None
    for active in me.statuses:
        if active.status.stuns and active.since < current.fight.round:
            current.events.append(Event("skips", seat, note=active.status.name))
            return
    if pick.move == WAIT:
        current.events.append(Event("waits", seat))
        return
    if move.stance == "windup" and seat in current.interrupted:
        return
    if pick.move >= 0 and not unleashed:
        _pay(current, seat, pick.move, move)
    if move.stance == "windup" and not unleashed:
        me.wound_up = pick.move
        current.events.append(Event("windup", seat, note=move.name))
        if current.has_effects:
            current.using[seat] = move
            current.trigger("windup", seat)
            current.settle_falls()
        return
    current.events.append(Event("uses", seat, note=move.name))
    if current.has_effects:
        current.using[seat] = move
    reached, landed = targets(current.fight, seat, move, pick.target), False
    for target in reached:
        # A riposte or an effect can fell either of them between two targets.
        if me.health and (current.states[target].health or move.stance == "raise"):
            landed |= attempt(current, seat, move, target)
    if move.grazes:
        _graze(current, seat, move, reached)
    if current.has_effects and me.health and (foes := current.fight.foes(seat)):
        current.trigger("use", seat, reached[0] if move.attacks else foes[0], move=move)
    if landed and (hero := current.fight.fighters[seat].hero):
        current.events += wear(
            current.fight, hero, seat, lambda i: i.type == "weapon" and i.kind == move.kind
        )
    current.settle_falls()


def _pay(current: "Round", seat: int, index: int, move: Move) -> None:
    me = current.states[seat]
    me.mana = max(0, me.mana - move.mana)
    me.used = (*me.used[:index], me.used[index] + 1, *me.used[index + 1 :])
    if move.cooldown:
        # A wind-up's rest begins once it could have been unleashed.
        ready = current.fight.round + move.cooldown + 1 + (move.stance == "windup")
        me.ready_at = (*me.ready_at[:index], ready, *me.ready_at[index + 1 :])


def attempt(current: "Round", seat: int, move: Move, target: int) -> bool:
    """Try a move on one target. True if a blow landed."""
    if not current.passes(move.accuracy, "hit", seat, move.name):
        current.events.append(Event("miss", seat, target, note=move.kind))
        if current.has_effects and move.attacks:
            current.trigger("miss", seat, target, move=move)
    elif move.stance in ATTACKS:
        _strike(current, seat, move, target)
        return True
    else:
        _aid(current, seat, move, target)
    return False


def _graze(current: "Round", seat: int, move: Move, struck: list[int]) -> None:
    """A weaker blow at each of the other foes, which leaves no status and stops no wind-up."""
    weaker = replace(move, power=share_of(move.power, move.grazes), status=None, interrupts=False)
    for other in current.fight.foes(seat):
        if other not in struck and current.states[seat].health and current.states[other].health:
            attempt(current, seat, weaker, other)


def _aid(current: "Round", seat: int, move: Move, target: int) -> None:
    patient = current.states[target]
    if move.stance == "flee":
        _flee(current, seat)
    elif move.stance == "raise":
        if not _raise(current, seat, move, target):
            return
    elif move.stance == "guard":
        current.guards[target] = max(current.guards.get(target, (0, seat)), (move.power, seat))
        current.events.append(Event("guard", seat, target))
    else:
        if move.power:
            current.heal(seat, target, damage.healing(move, current.states[seat], patient))
        if move.restores:
            current.restore(seat, target, share_of(patient.stats.mana, move.restores))
    if current.has_effects and target != seat and (move.power or move.restores):
        current.trigger("help", seat, target)


def _flee(current: "Round", seat: int) -> None:
    """A side gets away once most of those who stand have made for the door."""
    current.fleeing += (seat,)
    standing = current.fight.allies(seat)
    if 2 * sum(ally in current.fleeing for ally in standing) > len(standing):
        current.events += [Event("flees", ally) for ally in standing]
        current.outcome = Outcome("flight")
    else:
        current.events.append(Event("beckons", seat))


def _raise(current: "Round", seat: int, move: Move, target: int) -> bool:
    """The fallen gets up with health that the raiser gives, and acts from the next round."""
    me, patient = current.states[seat], current.states[target]
    given = min(patient.stats.health, raising_cost(me, move))
    if not given:
        return False
    me.health -= given
    patient.health, patient.statuses, patient.wound_up = given, (), None
    current.events.append(Event("raises", seat, target, given))
    return True


def _strike(current: "Round", seat: int, move: Move, target: int) -> None:
    me, foe, rules = current.states[seat], current.states[target], current.rules
    armor = rules.armor_least
    if damage.meets_armor(move, foe.stats):
        armor += current.dice.roll(rules.armor_most - armor + 1, "armor", 0, seat, move.name) - 1
    if current.has_effects:
        current.boost = 1.0
        current.trigger("attack", seat, target, move=move)
        current.trigger("defend", target, seat, move=move)
    full = amount = damage.blow(rules, move, me, foe, armor, current.boost)
    guard, guardian = current.guards.get(target, (0, target))
    blocked = guard and move.stance != "feint"
    if guard:
        amount = damage.against_guard(rules, move, full, guard)
        what = "blocked" if blocked else "punished"
        current.events.append(Event(what, seat, target, abs(full - amount)))
    dealt = current.hurt(Event("hit", seat, target, amount, move.kind))
    if foe.health and (hero := current.fight.fighters[target].hero):
        current.events += wear(current.fight, hero, target, is_armor)
    if foe.health and not blocked:
        if move.interrupts:
            current.interrupt(seat, target)
        if move.status and current.passes(move.status_chance, "status", seat, move.name):
            current.give(seat, target, move.status, full)
    if current.has_effects:
        current.trigger("hit", seat, target, dealt, move)
    if amount < full and move.stance == "strike" and current.states[guardian].health:
        back = share_of(full - amount, rules.riposte)
        current.hurt(Event("riposte", guardian, seat, back))
    if current.has_effects:
        current.trigger("struck", target, seat, dealt, move)
        if blocked and current.states[guardian].health:
            current.trigger("block", guardian, seat, full - amount, move)
