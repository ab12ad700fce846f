"""How a hero of a party picks, knowing the monsters' intents and what the allies have picked."""

from dragons.rules.ai.reading import Reading, options
from dragons.rules.combat.damage import force
from dragons.rules.combat.fight import Fight, Pick, Picks, legal_moves, move_of

WORTH_MENDING = 0.55  # An ally at this share of full health.
WORTH_A_POTION = 0.3


def plain_attack(fight: Fight, seat: int, foe: int) -> Pick:
    """What an ally who has yet to pick is expected to do."""
    me = fight.states[seat]

    def blow(index: int) -> int:
        move = move_of(fight, seat, Pick(index))
        lands = move.attacks and (move.stance != "windup" or me.wound_up == index)
        return lands and force(move, me.stats) * move.accuracy

    return Pick(max(legal_moves(fight, seat), key=blow), foe)


def _candidates(fight: Fight, seat: int, picks: Picks, focus: int) -> list[Pick]:
    """Each open move, at the one or two fighters for whom it would do most."""
    foes, weakest = fight.foes(seat), fight.weakest(fight.allies(seat))
    left = fight.states[weakest].health / fight.states[weakest].stats.health
    wound_up = [foe for foe in foes if fight.states[foe].wound_up is not None]
    attacks = [picks[f] for f in foes if f in picks and move_of(fight, f, picks[f]).attacks]
    found: list[Pick] = []
    for pick in options(fight, seat, [focus]):
        move = move_of(fight, seat, pick)
        if move.attacks:
            aims = [focus, *wound_up] if move.interrupts else [focus]
        elif move.stance == "guard":
            aims = [attack.target for attack in attacks]
        elif move.stance == "raise":
            aims = fight.fallen(seat)[:1]
        elif move.stance == "potion":
            aims = [weakest] if left <= WORTH_A_POTION else []
        else:
            aims = [weakest] if left <= WORTH_MENDING else [] if move.power else [seat]
        found += (Pick(pick.move, aim) for aim in dict.fromkeys(aims))
    return found or [plain_attack(fight, seat, focus)]


def best_pick(fight: Fight, seat: int, known: Picks) -> Pick:
    """The pick that leaves the party best off, if those who have yet to pick just attack."""
    reading = Reading(fight, seat)
    focus = max(reading.threats, key=lambda foe: reading.threats[foe] / fight.states[foe].health)
    picks = {s: plain_attack(fight, s, focus) for s in fight.others(seat) if s not in known}
    picks |= known
    candidates = _candidates(fight, seat, picks, focus)
    worths = reading.worths(fight, candidates, picks)
    return candidates[worths.index(max(worths))]


def cautious(fight: Fight, seat: int, known: Picks) -> Pick:
    """For a hero whose player is not there. They follow any ally who flees."""
    picked = (move_of(fight, ally, known[ally]) for ally in fight.others(seat) if ally in known)
    if any(move.stance == "flee" for move in picked):
        for pick in map(Pick, legal_moves(fight, seat)):
            if move_of(fight, seat, pick).stance == "flee":
                return pick
    return best_pick(fight, seat, known)
