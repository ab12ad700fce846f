"""Events, and the terms of a run, as a host writes them."""

import re
from pathlib import Path

import pytest

from dragons.catalog import snapshot
from dragons.catalog.models import Choice, Effect, Event
from dragons.rules.dungeon import room_events
from dragons.workshop.sheets.sheet import Rejected
from tests.factories import named
from tests.rules.dungeon.test_events import DEPTH, at, traveller
from tests.workshop.forms import edit, submit, text, url
from tests.workshop.test_effects import load


def test_the_manuals_example_imports_and_plays(db):
    manual = Path("docs/editing.md").read_text("utf-8").partition("## Events")[2]
    load(**dict(re.findall(r"`(\w+)\.csv`\n\n```csv\n(.*?)```", manual, re.DOTALL)))
    catalog = snapshot.current()
    buy, shoot = room_events.options(at(catalog, "A Stuck Bat"), DEPTH, traveller(catalog))
    assert (buy.obstacle, shoot.obstacle) == ("", "Needs: Ranger")
    assert [promise.words for promise in shoot.failure] == ["lose 9 health"]


def test_an_event_and_its_choice_are_written_in_the_admin(editor):
    submit(editor, url(Event, "add"), name="A Draught", text="Brr.", art="props/door")
    event, gold = Event.objects.get(name="A Draught"), Effect.objects.get(name="gain 40 gold")
    link = re.search(
        r'href="([^"]+)">Add a choice', text(editor.get(url(Event, "change", event.pk)))
    )
    submit(editor, link[1], name="Shut it", blurb="Thanks.", **{"effect_slots-0-effect": gold.pk})
    [choice] = named(snapshot.current().events, "A Draught").choices
    assert (choice.name, [effect.action for effect in choice.effects]) == ("Shut it", ["earn"])
    assert "needs words for the failure" in text(
        edit(editor, Choice.objects.get(pk=choice.id), chance=50)
    )


@pytest.mark.parametrize(
    ("table", "rows", "why"),
    [
        ("effects", "name,when,action,amount\nx,hit,earn,5", "its moment must be “now”"),
        ("effects", "name,when,action,amount\nx,now,boost,5", "outside a fight"),
        ("effects", "name,when,action,amount,chance\nx,now,earn,5,50", "no use for its “chance”"),
        ("effects", "name,when,action,amount\nx,now,potion,900", "5 things at most"),
        ("choices", "name,effects\nHeave,parting shot", "acts in fights"),
        ("choices", "name,effects\nHeave,pay 20 gold; pay 30 gold", "two effects with one action"),
        ("relics", "name,effects\nPet Rock,pay 20 gold", "which is for events"),
        ("moves", "name,effects\nfireball,pay 20 gold", "which is for events"),
        ("events", "name,needs_score\nTracks,5", "both an attribute and a score"),
        ("events", "name,art\nTracks,scenes/peak", "one of these pictures"),
        ("twists", "name,blurb\nDull,Nothing.", "does nothing"),
        ("achievements", "name\nFree", "asks for nothing"),
        ("monsters", "name,retired\nDragon Master,1", "master that is not retired"),
    ],
)
def test_what_could_not_work_is_refused_with_the_reason(db, table, rows, why):
    with pytest.raises(Rejected, match=why):
        load(**{table: rows})
