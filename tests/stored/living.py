"""Filling a world with one of everything that it can store, around the player Testino."""

import io
import tempfile
import time
from pathlib import Path

from django.core.management import call_command
from django.urls import reverse
from PIL import Image

from battles import packing
from battles.arena import loadouts as saved
from battles.match import load_by_code
from battles.models import ChatLine
from battles.modes import delves
from benchmarks import tour
from dragons.catalog import snapshot
from dragons.catalog.models import Choice, Event, FixedRoom, Monster, Move
from dragons.catalog.views import art_url
from dragons.heroes.models import Hero, Invitation
from dragons.heroes.private_links import key_of
from tests.battles.offline import play, play_out
from tests.factories import make_adventure, make_duel, make_raid, named
from tests.stored.fighting import any_loadout, hold_night, recruit
from tests.stored.reading import PASSWORD
from tests.world.delving import Delver


def edit_the_catalog():
    """Gives the host's own adventure, whose second room is an event with an uploaded picture."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pictures").mkdir()
        Image.new("RGB", (40, 30), "green").save(Path(folder, "pictures", "parrot.png"))
        Path(folder, "moves.csv").write_text("name,power\nsword attack,41\n")
        call_command("catalog", "import", folder, stdout=io.StringIO())
    Monster.objects.filter(name="Snivel").update(retired=True)
    Move.objects.create(name="the host's own move", power=7)
    voyage = make_adventure()
    toll = Event.objects.create(name="Toll", adventure=voyage, art="pictures/parrot", text="Halt.")
    Choice.objects.create(name="Wave at the parrot", event=toll, blurb="It waves back.")
    FixedRoom.objects.create(name="Pier", adventure=voyage, depth=2, kind="event", event=toll)
    return voyage


def battles_of(player):
    raid = make_raid(tour.recruit("Ann"), tour.recruit("Bo"))
    play_out(raid)
    ChatLine.objects.create(conversation=raid.conversation, player=player, text="Well fought.")
    packing.pack_some(time.time() + 2 * packing.REST_SECONDS)
    series = make_duel("Arena", (tour.recruit(player), tour.recruit("Cy")), games=3)
    play_out(series)
    _, door = tour.door_to_a_fight(player, 12)
    delves.open_door(player, player.hero_id, **door)
    play(fight := load_by_code(Hero.objects.get(pk=player.hero_id).battle_code), 0)
    matches = {"raid": raid, "series": series, "dungeon fight": fight}
    return {name: match.battle.get_absolute_url() for name, match in matches.items()}


def live_in_it():
    """Gives the addresses of its pages, words that some must show, and Testino's private link."""
    voyage = edit_the_catalog()
    player, pages = tour.players_pages("Testino")
    player.set_password(PASSWORD)
    player.save()
    catalog = snapshot.current()
    saved.save(player, loadout := any_loadout(), "", catalog)
    (sailor := Delver(tour.recruit(player), adventure=voyage)).open()
    veteran = Delver(recruit(8, player))
    pages |= battles_of(player) | {
        "event": sailor.run.get_absolute_url(),
        "upload": art_url(named(catalog.events, "Toll").look),
        "veteran": reverse("hero-sheet", args=[veteran.pk]),
        "race": hold_night("race", [player, recruit().player]).get_absolute_url(),
        "invitation": Invitation.objects.create().get_absolute_url(),
    }
    words = {
        "arena": [loadout.name],
        "event": ["Halt.", "Wave at the parrot"],
        "upload": ["data:image/webp"],
        "veteran": [veteran.hero.relics[0].name, veteran.hero.upgrades[0][1].name],
        "podium": ["Podium"],
        "race": ["Testino"],
    }
    return {"pages": pages, "words": words, "keys": {player.name: key_of(player)}}
