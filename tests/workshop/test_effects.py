"""Statuses and effects as a host makes them."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from dragons.catalog import snapshot
from dragons.catalog.models import Effect, Item, Move, Status
from dragons.catalog.tables import TABLES
from dragons.rules.combat.fighters import delver, monster_fighter
from dragons.rules.heroes import gear
from dragons.workshop.sheets import exporting, importing, reading
from dragons.workshop.sheets.sheet import Rejected
from tests.factories import named
from tests.rules.factories import SLASH, Skirmish, ann, bob, novice
from tests.workshop.forms import edit, submit, text, url
from tests.workshop.test_sheets import load

POISON = "name,adjective,colour,rounds,stacks,damage\npoison,poisoned,green,3,5,10\n"
COUNTER = {
    "statuses": "name,adjective,rounds,dealt,effects\npoise,poised,3,50,spend poise\n",
    "effects": "name,when,action,status\ncounter,block,give,poise\nspend poise,hit,remove,poise\n",
}


def test_a_move_names_a_status_that_the_same_import_adds(db):
    load(moves="name,status\nsword attack,Poison\n", statuses=POISON)
    warrior = delver(novice(snapshot.current(), "Warrior"))
    skirmish, attack = Skirmish(warrior, bob(SLASH, health=999)), warrior.moves[0]
    assert "Bob is poisoned" in skirmish.play(attack, None)
    assert "Bob takes 8 damage from the poison" in skirmish.play(attack, None)


def test_the_manuals_example_imports_and_plays(db):
    manual = Path("docs/editing.md").read_text("utf-8").partition("## Events")[0]
    load(**dict(re.findall(r"`(\w+)\.csv`\n\n```csv\n(.*?)```", manual, re.DOTALL)))
    catalog = snapshot.current()
    guard, shot = (named(catalog.moves, name) for name in ("stand firm", "quick shot"))
    skirmish = Skirmish(ann(guard, shot), bob(SLASH))
    skirmish.play(guard, SLASH)
    assert skirmish.play(shot, None)[1:3] == ["Hits Bob and caused 54 damage", "Bob is poisoned"]


def test_worn_gear_lends_its_effects_until_it_breaks(db):
    load(**COUNTER, items="name,durability,effects\nSword,2,counter\n")
    catalog = snapshot.current()
    hero, _ = gear.put_on(novice(catalog, "Warrior"), gear.brand_new(named(catalog.items, "Sword")))
    guard = named(catalog.moves, "stand firm")
    fighter = delver(replace(hero, spells=(guard,)))
    skirmish, attack = Skirmish(fighter, bob(SLASH, health=999)), fighter.moves[0]
    assert "Warrior is poised" in skirmish.play(guard, SLASH)
    assert "Hits Bob and caused 69 damage" in skirmish.play(attack, None)
    assert "Hits Bob and caused 46 damage" in skirmish.play(attack, None)
    assert "Warrior is poised" not in skirmish.play(guard, SLASH)


def test_a_potion_a_perk_and_a_monster_can_list_effects(db):
    load(
        effects="name,when,action,target,amount\nsplash,use,damage,foes,7\nmend,round_end,heal,,3\n",
        items="name,type,art,price,effects\nBomb,potion,flask,5,splash\n",
        perks="name,effects\nTroll blood,mend\n",
        monsters="name,hp,effects\nCellar Rat,34,mend\n",
    )
    catalog = snapshot.current()
    hero = replace(
        novice(catalog, "Warrior"),
        health=50,
        items=(gear.brand_new(named(catalog.items, "Bomb")),),
        perks=(named(catalog.perks, "Troll blood"),),
    )
    skirmish = Skirmish(
        fighter := delver(hero), monster_fighter(named(catalog.monsters, "Cellar Rat"))
    )
    assert "Warrior's Troll blood takes effect" in skirmish.play(fighter.moves[-2], None)
    assert skirmish.health == [53, 34 - 7 + 3]


def test_an_export_with_statuses_and_effects_imports_as_no_change(db):
    load(**COUNTER, moves="name,effects\nstand firm,counter\n")
    grids = exporting.grids(exporting.chosen(TABLES.values()))
    sheets = reading.read("catalog.xlsx", exporting.as_xlsx(grids))
    assert importing.checked(sheets).changes == []


def test_a_retired_effect_leaves_every_list(db):
    load(**COUNTER, moves="name,effects\nstand firm,counter\n")
    load(effects="name,retired\ncounter,1\n")
    assert named(snapshot.current().moves, "stand firm").effects == ()


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ({"moves": "name,status\nbyte,posion\n"}, "column status: There is no status named"),
        ({"moves": "name,status\ncower,burn\n"}, "would ignore its “status”"),
        ({"statuses": "name,adjective\nglow,glowing\n"}, "row 2, column damage: .* does nothing"),
        ({"statuses": "name,retired\nburn,1\n"}, "“burn”, which is retired"),
        ({"effects": "name,when,action\nx,dawn,heal\n"}, "“dawn” is not one of: start, use"),
        (
            {"effects": "name,when,action,target,amount\nx,round_end,damage,foe,1\n"},
            "column target: .* at the end of each round, when no one foe is involved",
        ),
        (COUNTER | {"moves": "name,effects\nbyte,counter\n"}, "never with this move"),
        (COUNTER | {"items": "name,effects\nRation,counter\n"}, "neither worn nor drunk"),
        (COUNTER | {"items": f"name,effects\nSword,{'counter;' * 7}\n"}, "at most 6"),
        (COUNTER | {"items": "name,effects\nSword,counter;counter\n"}, "lists an effect twice"),
        ({"moves": "name,power\nbyte,0\n"}, "needs some power"),
        (
            {
                "statuses": "name,adjective,effects\nwet,wet,dry off\ndry,dry,soak\n",
                "effects": "name,when,action,status\ndry off,use,give,dry\nsoak,use,give,wet\n",
            },
            "cannot give a third",
        ),
    ],
)
def test_what_would_do_nothing_is_refused_with_the_reason(db, tables, reason):
    with pytest.raises(Rejected, match=reason):
        load(**tables)


def test_an_editor_writes_an_effect_and_reads_it_as_players_will(editor):
    typed = {"name": "sear", "when": "hit", "action": "give", "target": "foe", "chance": 30}
    typed |= {"status": Status.objects.get(name="burn").pk, "measure": "share"}
    assert "needs an amount of 1 or more" in text(submit(editor, url(Effect, "add"), **typed))
    assert submit(editor, url(Effect, "add"), **typed, amount=200).status_code == 302
    effect, sword = Effect.objects.latest("pk"), Item.objects.get(name="Sword")
    sentence = (
        "When you hit, there is a 30% chance that the foe is burning (takes damage equal to 50% "
        "of the damage dealt each round; does not stack; lasts 2 rounds)."
    )
    found = f"{url(Effect, 'changelist')}?q=sear"
    for page in (found, url(Effect, "change", effect.pk), url(Item, "add")):
        assert sentence in text(editor.get(page))
    assert edit(editor, sword, **{"effect_slots-0-effect": effect.pk}).status_code == 302
    assert [each.name for each in snapshot.current().items[sword.pk].effects] == ["sear"]


def test_a_status_that_a_move_leaves_cannot_be_deleted(editor):
    burn = Status.objects.get(name="burn")
    assert "the move “fireball”" in text(editor.post(url(Status, "delete", burn.pk), {"post": "y"}))
    assert Move.objects.filter(status=burn).exists()
