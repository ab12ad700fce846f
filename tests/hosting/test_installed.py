"""The installed command, away from the checkout. CI names a wheel's in DRAGONS_COMMAND."""

import os
import re
import sys
from pathlib import Path

import pytest

from tests.live import Visitor, play_out

COMMAND = os.environ.get("DRAGONS_COMMAND") or Path(sys.executable).with_name("dragons")


@pytest.mark.slow
def test_the_installed_game_serves_its_pages_and_files_and_plays_a_battle(new_host):
    host = new_host()
    host.command = (COMMAND,)
    player = Visitor(host.start()).join()
    play_out(player.socket())
    hardest = re.findall(r'name="difficulty" value="([\w-]+)"', player.get("/arena/").page)[-1]
    play_out(player.post("/battles/spar/", difficulty=hardest).socket())
    files = set()
    for path in (player.path, "/", "/hero/", "/dungeon/", "/arena/", "/daily/", "/admin/login/"):
        assert player.get(path).status == 200
        files.update(re.findall(r'"(/(?:static|art)/[^"#]+)', player.page))
    assert {Path(file.partition("?")[0]).suffix for file in files} >= {".css", ".js", ".svg"}
    for file in files:
        player.opener.open(host.url + file.replace("&amp;", "&")).close()
    assert "Backed up" in host.run("backup")
