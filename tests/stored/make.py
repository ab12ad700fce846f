"""Store what this version writes: `python -m tests.stored.make VERSION`.

That is a lived-in world's backup, its export and its cookies, and a world of running fights with
what their players saw. Do it for each release, and never change an earlier one's files.
"""

import json
import lzma
import sys
import tempfile
from pathlib import Path

from tests.hosting.hosts import cookie_header, newcomer
from tests.stored.reading import FIGHTS, FOLDER, call, host_in, log_of, sign_in

LOGGED = ("battle", "ended battle", "raid", "dungeon fight", "series")


def store_world(version, host):
    facts = call(host, "living", "live_in_it")
    (export := FOLDER / f"{version}-export" / "catalog.zip").parent.mkdir(exist_ok=True)
    export.unlink(missing_ok=True)
    host.run("catalog", "export", export)
    try:
        player, guest = sign_in(host.start()), newcomer(host)
        facts["logs"] = {name: log_of(player.get(facts["pages"][name])) for name in LOGGED}
        facts["cookies"] = {"Testino": cookie_header(player), guest.name: cookie_header(guest)}
    finally:
        host.finish()
    host.run("backup", backup := host.folder / "backup.sqlite3")
    (FOLDER / f"{version}.sqlite3.xz").write_bytes(lzma.compress(backup.read_bytes()))
    (FOLDER / f"{version}.json").write_text(json.dumps(facts, indent=1) + "\n")


def store_fights(version, host):
    call(host, "fighting", "start_fights")
    host.run("backup", backup := host.folder / "backup.sqlite3")
    seen = json.dumps(call(host, "watching", "watch_fights"))
    for suffix, data in (("sqlite3", backup.read_bytes()), ("json", seen.encode())):
        (FIGHTS / f"{version}.{suffix}.xz").write_bytes(lzma.compress(data))


if __name__ == "__main__":
    for store in (store_world, store_fights):
        with tempfile.TemporaryDirectory() as folder:
            host = host_in(Path(folder))
            host.run("catalog", "export", host.folder / "catalog")  # Which makes the world.
            store(sys.argv[1], host)
