"""Store a lived-in world as this version writes it: `python -m tests.stored.make VERSION`.

Do this once for each release that changes what is stored. Never change an earlier one's files.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from tests.hosting.hosts import Host
from tests.stored.reading import FOLDER, PASSWORD, log_of, sign_in

LIVE_IN_IT = f"""
import json
from battles.modes import delves
from battles.match import load
from battles.models import Battle, ChatLine
from benchmarks import tour
from dragons.catalog.models import Monster, Move
from tests.battles.offline import play, play_out
from tests.factories import make_raid

player, pages = tour.players_pages("Testino")
player.set_password({PASSWORD!r})
player.save()
raid = make_raid(tour.recruit("Ann"), tour.recruit("Bo"))
play_out(raid)
ChatLine.objects.create(conversation=raid.conversation, player=player, text="Well fought.")
path, door = tour.door_to_a_fight(player, 12)
delves.open_door(player, player.hero_id, **door)
battle = Battle.objects.get(code=player.heroes.get(pk=player.hero_id).battle_code)
fight = battle.get_absolute_url()
play(load(battle), 0)
Move.objects.filter(name="sword attack").update(power=41)
Monster.objects.filter(name="Snivel").update(retired=True)
Move.objects.create(name="the host's own move", power=7)
pages["raid"], pages["dungeon fight"] = raid.battle.get_absolute_url(), fight
print(json.dumps(dict(pages=pages)))
"""


def make(version):
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder), PYTHONPATH=str(FOLDER.parents[1]))
        host.run("catalog", "export", host.folder / "catalog")
        facts = json.loads(host.python(LIVE_IN_IT))
        host.run("backup", backup := host.folder / "backup.sqlite3")
        (FOLDER / f"{version}.sqlite3.gz").write_bytes(gzip.compress(backup.read_bytes(), mtime=0))
        try:
            visitor = sign_in(host.start())
            shown = ("battle", "ended battle", "raid", "dungeon fight")
            facts["logs"] = {name: log_of(visitor.get(facts["pages"][name])) for name in shown}
        finally:
            host.finish()
    (FOLDER / f"{version}.json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    make(sys.argv[1])
