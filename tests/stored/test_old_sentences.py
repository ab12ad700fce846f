"""Each sentence that 0.1.0 stored reads the same from the facts that it is turned into."""

from importlib import import_module

import msgspec
import pytest

from battles.records import Payout, Rated
from dragons.rules.combat.endings import tell
from dragons.rules.combat.events import Event

migration = import_module("battles.migrations.0003_old_rows")

SENTENCES = """\
The battle was abandoned.
200 rounds have passed. It is a draw.
Both have fallen. It is a draw.
{} surrenders.
{} WINS! Their experience reached 1060.5 points.
A duel given up before round 3 pays no experience.
Duels and raids pay at most 2 levels' worth a day.
{} falls. The party WINS!
{} keeps the lair. The party limps home.
The room falls silent.
{} killed Rat, Bat 1 and Bat 2, for 0.4 experience.
{} reached level 12!
{} finds 1,204 gold.
{} slams the door. Behind it, the living mend.
{} died at depth 1,010, killed by Old Caldera.
Broken and lost: Oven Gloves.
""".splitlines()


@pytest.mark.parametrize("name", ["Kratos", "I killed Bo, for 1.0"])
def test_every_sentence_keeps_its_facts_and_loses_its_name(name):
    for sentence in SENTENCES:
        event = Event(*migration.fact(sentence.format(name)))
        assert tell(event, ["Renamed"]) == sentence.format("Renamed")


def test_a_result_keeps_its_winner_and_its_ratings():
    lines = ["Ann surrenders.", "Bo WINS! Their experience reached 60.0 points."]
    rewards = {"0": {"notes": ["Rating 1338 (−162)"], "rating": 1338.2}}
    record = {"outcome": {"winner": 1}, "payout": {"lines": list(lines), "rewards": rewards}}
    migration.wordless(record, 1)
    payout = msgspec.convert(record["payout"], Payout, str_keys=True)
    assert [tell(line, ["Ann", "Bo"]) for line in payout.lines] == lines
    assert (payout.rewards[0].rated, payout.rewards[0].notes) == (Rated(1500, 1, ""), ())
