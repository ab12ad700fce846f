"""The JSON that 0.1.0 stored, in the shape that statuses and effects gave it.

The migrations of editions and of battles share it. It holds 0.1.0's numbers, not today's.
"""

from typing import Any

STATUSES: dict[str, dict[str, Any]] = {
    name: {"name": name, "adjective": adjective, "arrival": arrival, "icon": name}
    | {"colour": colour, "rounds": 2, **numbers}
    for name, adjective, arrival, colour, numbers in (
        ("burn", "burning", "is set on fire", "orange", {"damage": 25}),
        ("bleed", "bleeding", "is bleeding", "red", {"damage": 25, "healing": -50}),
        ("chill", "chilled", "is chilled", "blue", {"dealt": -30}),
        ("shock", "shocked", "is shocked", "yellow", {"taken": 30}),
    )
}
RULES = {
    "rounds": 200,
    "feint": 3,
    "riposte": 50,
    "armor_least": 25,
    "armor_most": 40,
    "most_resistance": 75,
    "fraying": 3,
    "brace": {"name": "brace", "stance": "guard", "power": 50, "priority": 10},
    "longest_chain": 3,
    "effects_a_round": 200,
}
BONUSES = {
    "leech": {"when": "hit", "action": "leech"},
    "thorns": {"when": "struck", "action": "damage", "target": "foe", "condition": "melee"},
}
RAGE = {"name": "rage", "when": "round_end", "action": "enrage", "limit": 1}
RAGE |= {"condition": "hurt", "condition_number": 50}


def upgrade_moves(stored: Any, statuses: dict[str, dict[str, Any]] = STATUSES) -> None:
    """Wherever they are. In 0.1.0 nothing but a move had an `effect` or a `status`."""
    if isinstance(stored, dict):
        for each in stored.values():
            upgrade_moves(each, statuses)
        if "effect" in stored:
            stored["stance"] = stored.pop("effect")
        if "status" in stored:
            stored["status"] = statuses.get(stored["status"])
    elif isinstance(stored, list):
        for each in stored:
            upgrade_moves(each, statuses)


def upgrade_setup(setup: dict[str, Any]) -> None:
    setup["rules"] = RULES
    upgrade_moves(setup["fighters"])
    for fighter in setup["fighters"]:
        stats = fighter["stats"]
        effects = [
            {"name": name, "amount": stats.pop(name), "measure": "share", **effect}
            for name, effect in BONUSES.items()
            if name in stats
        ]
        if effects := effects + [RAGE] * bool(fighter.get("enraged_from")):
            stats["effects"] = effects


def upgrade_event(event: list[Any]) -> None:
    if (what := event[0]) in STATUSES or what == "thorns":
        event[0], event[4] = "gains" if what in STATUSES else "harms", what
