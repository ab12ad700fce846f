"""What a host makes of statuses and effects, as a player meets it."""

import io

import pytest
from playwright.sync_api import expect

from battles.modes import duels
from dragons.catalog.models import Effect, Move, Revision, Status
from dragons.heroes.models import Lesson
from dragons.workshop.sheets import gathering, importing
from tests.factories import format_id, make_hero

SHEETS = {
    "statuses.csv": """name,adjective,icon,colour,rounds,stacks,damage,absorbs
poison,poisoned,skull,green,3,5,20,0
barrier,shielded,guard,blue,3,1,0,100
""",
    "effects.csv": """name,when,action,status,amount,measure
raise a barrier,use,give,barrier,50,power
""",
    "moves.csv": """name,stance,power,priority,status,effects
<venom> "fang",strike,20,0,poison,
bubble,heal,0,3,,raise a barrier
""",
}


@pytest.fixture
def pair(committed):
    """Two heroes who know the host's moves."""
    plan = importing.apply(
        gathering.read_all((n, io.BytesIO(t.encode())) for n, t in SHEETS.items())
    )
    rows = [change.row for change in plan.changes]
    heroes = make_hero(), make_hero("Atreus")
    spells = [row for row in rows if isinstance(row, Move)]
    Lesson.objects.bulk_create(Lesson(hero=h, spell=spell) for h in heroes for spell in spells)
    yield heroes
    Lesson.objects.filter(spell__in=spells).delete()
    for model in (Move, Effect, Status):
        model.objects.filter(pk__in=[row.pk for row in rows if isinstance(row, model)]).delete()
    Revision.bump()


def test_a_hosts_poison_stacks_and_their_barrier_absorbs_it(pair, new_page):
    path = duels.start_duel([hero.pk for hero in pair], format_id("Epic")).battle.get_absolute_url()
    one, two = (
        new_page(hero.player, width=width) for hero, width in zip(pair, (1200, 360), strict=True)
    )
    for page in (one, two):
        page.goto(path)
    fang, bubble = one.get_by_role("button", name="fang"), two.get_by_role("button", name="bubble")
    expect(fang).to_contain_text("poison (stacks)")
    expect(bubble).to_contain_text("you are shielded (absorbs 50 damage")
    for number, reply in enumerate((two.get_by_role("button", name="sword attack"), bubble), 1):
        reply.click()
        fang.click()
        expect(one.locator("#log [data-round]")).to_have_count(number)
        expect(two.locator("#log [data-round]")).to_have_count(number)
    expect(one.locator("#fighter-0 .call")).to_have_text('<venom> "fang"!')
    expect(one.locator("#plate-1 .marks span")).to_have_text(["shielded 22", "poisoned ×2"])
    expect(two.locator("#tip")).to_have_text("You are poisoned (takes 8 damage each round).")
    expect(one.get_by_role("log")).to_contain_text("Atreus's barrier absorbs 8 damage")
    assert two.evaluate("document.documentElement.scrollWidth") <= 360
