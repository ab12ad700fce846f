"""What is told once a battle is over. It is stored as events, and put into words when shown."""

from collections.abc import Sequence

from dragons.rules.combat.events import Event
from dragons.rules.heroes.levels import exact_points, points

NAME_SEPARATOR = "\t"  # Between the names in an event's note.

# Stored battles and rooms hold these keys, so none is ever taken away.
WORDS = {
    "abandoned": "The battle was abandoned.",
    "rules_changed": "The rules changed during this fight, so it was called off, at no cost.",
    "cap": "{amount} rounds have passed. It is a draw.",
    "both_fell": "Both have fallen. It is a draw.",
    "surrenders": "{actor} surrenders.",
    "forfeits": "{actor} forfeits: their player has left the game.",
    "wins": "{actor} WINS! Their experience reached {exact_points} points.",
    "too_early": "A duel given up before round {amount} pays no experience.",
    "daily_limit": "Duels and raids pay at most {amount} levels' worth a day.",
    "lesson_won": "Monsters in the dungeon show their tags too. A duellist's pick you must guess.",
    "lesson_lost": "Each tag has an answer, and the line above your moves names it. Try again.",
    "raid_won": "{actor} falls. The party WINS!",
    "raid_lost": "{actor} keeps the lair. The party limps home.",
    "idle": "Only those who picked a move share in a victory.",
    "no_victory": "A raid pays only for a victory. Nothing is lost.",
    "silent": "The room falls silent.",
    "killed": "{actor} killed {note}, for {points} experience.",
    "level": "{actor} reached level {amount}!",
    "broken": "Broken and lost: {note}.",
    "gold": "{actor} finds {amount:,} gold.",
    "champion": "{actor} has beaten the dungeon!",
    "achievement": "Achievement: {note}.",
    "fled": "{actor} slams the door. Behind it, the living mend.",
    "got_up": "{actor} gets up, badly hurt.",
    "died": "{actor} died at depth {amount:,}, killed by {note}.",
}


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def tell(event: Event, names: Sequence[str]) -> str:
    return WORDS[event.what].format(
        actor=names[event.actor],
        amount=event.amount,
        points=points(event.amount),
        exact_points=exact_points(event.amount),
        note=listed(event.note.split(NAME_SEPARATOR)),
    )
