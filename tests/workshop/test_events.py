"""Events, and the terms of a run, as a host writes them."""

import re
from pathlib import Path

import pytest

from dragons.catalog import snapshot
from dragons.catalog.models import Event
from dragons.rules.dungeon import room_events
from dragons.workshop.sheets.sheet import Rejected
from tests.factories import make_adventure, named
from tests.rules.dungeon.test_events import DEPTH, at, traveller
from tests.workshop.forms import edit, submit, text, url
from tests.workshop.test_sheets import load


def test_the_manuals_example_imports_and_plays(db):
    manual = Path("docs/editing.md").read_text("utf-8").partition("## Events")[2]
    load(**dict(re.findall(r"`(\w+)\.csv`\n\n```csv\n(.*?)```", manual, re.DOTALL)))
    catalog = snapshot.current()
    buy, shoot = room_events.options(at(catalog, "A Stuck Bat"), DEPTH, traveller(catalog))
    assert (buy.obstacle, shoot.obstacle) == ("", "Needs: Ranger")
    assert [promise.words for promise in shoot.failure] == ["lose 9 health"]


DRAUGHT = {
    "name": "A Draught",
    "text": "Brr.",
    "art": "props/door",
    "choices-0-button": "Heave",  # A shipped choice has this name.
    "choices-0-blurb": "It shuts.",
    "choices-0-effects_0": "earn",
    "choices-0-effects_0_amount": 33,
    "choices-0-effects_1": "mend",
    "choices-1-button": "Kick it",
    "choices-1-blurb": "It stays shut.",
    "choices-1-chance": 60,
    "choices-1-failure": "Your toe.",
    "choices-1-failure_effects_0": "wound",
    "choices-1-failure_effects_0_amount": 10,
}


def written(name):
    return [
        (c.name, c.chance, [e.name for e in c.effects], [e.name for e in c.failure_effects])
        for c in named(snapshot.current().events, name).choices
    ]


def test_an_event_with_its_choices_and_what_follows_is_one_form(editor):
    assert submit(editor, url(Event, "add"), **DRAUGHT).status_code == 302
    assert written("A Draught") == [
        ("Heave", 100, ["gain 33 gold", "mend all gear"], []),
        ("Kick it", 60, [], ["lose 10% health"]),
    ]
    event = Event.objects.get(name="A Draught")
    assert "needs words for the failure" in text(edit(editor, event, **{"choices-0-chance": 50}))
    assert "needs an amount" in text(edit(editor, event, **{"choices-0-effects_0_amount": ""}))
    assert "integer" in text(edit(editor, event, **{"choices-0-effects_0_amount": "5; more"}))
    edit(editor, event, **{"choices-0-effects_0": "", "choices-1-DELETE": "on"})
    assert written("A Draught") == [("Heave", 100, ["mend all gear"], [])]


def test_a_duplicate_has_the_choices_and_a_form_saved_untouched_changes_nothing(editor):
    before, mimic = snapshot.current(), Event.objects.get(name="An Honest Mimic")
    edit(editor, mimic)
    assert snapshot.read() == before
    submit(editor, f"{url(Event, 'add')}?copy={mimic.pk}")
    assert written("An Honest Mimic (copy)") == written("An Honest Mimic")


def test_the_preview_shows_the_event_as_typed_and_each_ending_and_saves_nothing(editor):
    before = snapshot.current()
    typed = DRAUGHT | {"text": "<b>Brr.</b>", "_try": "preview"}
    page = text(submit(editor, url(Event, "add"), **typed))
    for words in ("&lt;b&gt;Brr.", "60%:", "It shuts.", "You gain", "Your toe.", "You lose"):
        assert words in page
    assert snapshot.read() == before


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
        ("monsters", "name,retired\nDragon Master,1", "“Dragon Master”, which is retired"),
        ("events", "name,retired\nThe Collectors,1", "“The Collectors”, which is retired"),
        ("relics", "name,retired\nGuilty Conscience,1", "“Guilty Conscience”, which is retired"),
    ],
)
def test_what_could_not_work_is_refused_with_the_reason(db, table, rows, why):
    with pytest.raises(Rejected, match=why):
        load(**{table: rows})


def test_an_event_can_be_retired_together_with_its_sequel(db):
    load(events="name,retired\nA Goblin with a Scheme,1\nThe Collectors,1")
    assert named(snapshot.current().events, "The Collectors").retired


def test_an_adventures_event_cannot_need_another_adventures_relic(db):
    make_adventure(published=False)
    make_adventure(regions=(), name="Errand", published=False)
    with pytest.raises(Rejected, match="“Hook”, which belongs to the adventure “Voyage”"):
        load(
            relics="name,adventure,melee\nHook,Voyage,5",
            events="name,adventure,text,art,needs_relic\nToll,Errand,Halt.,props/door,Hook",
        )
