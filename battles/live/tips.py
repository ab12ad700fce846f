"""A line that teaches whichever rule matters to a player right now."""

from collections.abc import Collection, Sequence

from dragons.rules.amounts import share_of
from dragons.rules.combat.conditions import sets_up
from dragons.rules.combat.engine import rank
from dragons.rules.combat.fight import Fight, Pick, legal_moves, move_of, targets
from dragons.rules.combat.previews import blow_range, repeats
from dragons.rules.combat.words import active_rules
from dragons.rules.moves import IDLE, Move


def tip(fight: Fight, seat: int, intents: dict[int, Pick], obstacles: Sequence[str]) -> str:
    """`obstacles` are those on the seat's buttons."""
    me, moves = fight.states[seat], fight.fighters[seat].moves
    for other, state in enumerate(fight.states):
        wound_up = state.wound_up is not None and other in fight.foes(seat)
        if wound_up and state.wound_up in legal_moves(fight, other):
            ready = [move for move, why in zip(moves, obstacles, strict=True) if not why]
            return f"A wound-up blow can land now. {answer_to_a_windup(ready)}"
    if intents and (danger := _danger(fight, seat, intents)):
        return danger
    if len(fight.fighters) > 2 and (help_needed := _teamwork(fight, seat)):
        return help_needed
    if me.wound_up is not None:
        return "Unleash it now, or pick something else if you expect a guard."
    plans = {move_of(fight, s, p).stance: s for s, p in intents.items() if p.move >= 0}
    if "feint" in plans and any(move.stance == "guard" for move in moves):
        return f"A feint is coming. Do not guard: it would deal ×{fight.rules.feint} through one."
    if "guard" in plans:
        return _guard(fight, plans["guard"], intents[plans["guard"]])
    if "windup" in plans:
        return "A wind-up does nothing this round, and lands hard in the next."
    if me.statuses:
        latest = me.statuses[-1]
        return f"You are {latest.status.adjective} ({active_rules(latest, me.stats.might)})."
    return _opening(fight, seat, bool(intents)) if fight.round <= 2 else ""


def _danger(fight: Fight, seat: int, intents: dict[int, Pick]) -> str:
    """If the blows that are shown could fell a hero, and whether a plain move would come first."""
    me, most, first = fight.states[seat], 0, False
    for foe, pick in intents.items():
        move = move_of(fight, foe, pick)
        if move.stance in ("strike", "feint") and seat in targets(fight, foe, move, pick.target):
            most += blow_range(fight, foe, move, seat)[1] * (1 + repeats(fight, foe, move))
            first |= rank(fight, foe, move) >= rank(fight, seat, IDLE)
    if most < me.health + sum(active.barrier for active in me.statuses):
        return ""
    return f"You could fall this round{', and a foe may act before you' * first}."


def _guard(fight: Fight, foe: int, pick: Pick) -> str:
    """Whom a guard covers, and what it would do to a strike."""
    move = move_of(fight, foe, pick)
    covered = fight.fighters[targets(fight, foe, move, pick.target)[0]]
    whom = "Every foe" if move.area else covered.name
    back = share_of(move.power, fight.rules.riposte)
    return (
        f"{whom} will be guarded: a strike deals {move.power}% less, "
        f"and {back}% of it comes back at you. A feint beats it."
    )


def fallen_tip(fight: Fight, seat: int) -> str:
    if _can_raise(fight, seat):
        return "You have fallen. An ally can raise you, and you get up anyway if they win."
    return "You have fallen. You still share in a victory."


def _can_raise(fight: Fight, seat: int) -> bool:
    return any(move.stance == "raise" for move in fight.fighters[seat].moves)


def _teamwork(fight: Fight, seat: int) -> str:
    if fight.fallen(seat) and _can_raise(fight, seat):
        return "An ally is down. Raise them with half of your health, or win without them."
    others = fight.others(seat)
    for foe in fight.foes(seat):
        for active in fight.states[foe].statuses:
            if active.giver in others and sets_up(active.status):
                return (
                    f"An ally has set a foe up for you: hit the {active.status.adjective} one now."
                )
    return ""


def answer_to_a_windup(ready: Collection[Move]) -> str:
    if any(move.interrupts for move in ready):
        return "Interrupt it before it does."
    if any(move.stance == "guard" for move in ready):
        return "Guard against it."
    return "You have no guard or interrupt ready, so hit hard."


def _opening(fight: Fight, seat: int, intents_shown: bool) -> str:
    if len(fight.allies(seat)) > 1:
        return "Tap an ally to aim your shield or heal. Tags show what everyone will do."
    if len(fight.foes(seat)) > 1:
        return "Tap a foe to aim at it. Its tag shows what it will do."
    if intents_shown:
        return "A monster's tag shows what it will do this round."
    if any(move.stance == "guard" for move in fight.fighters[seat].moves):
        return (
            "You both pick in secret. Guard beats strike, feint beats guard, strike outhits feint."
        )
    return "You both pick in secret. Quick moves go first; big ones may miss."
