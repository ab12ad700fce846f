import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

pytestmark = pytest.mark.django_db


def test_the_command_reports_whole_runs_as_json():
    arguments = "delve --class warrior --policy random --runs 3 --mirror epic --json"
    call_command("simulate", *arguments.split(), stdout=(out := StringIO()))
    report = json.loads(out.getvalue())
    assert report["median_depth"] == sorted(report["depths"])[1] > 1
    assert report["median_fight_rounds"] > 1
    assert report["mirror_rounds"]["2"] >= 5


def test_greedy_play_can_be_steered_for_a_build_at_a_difficulty():
    arguments = "delve --class ranger --policy greedy --build venom --difficulty 10 --runs 1 --json"
    call_command("simulate", *arguments.split(), stdout=(out := StringIO()))
    report = json.loads(out.getvalue())
    assert (report["builds"], report["wins"], report["alike_doors"]) == ({"Venom": 1}, 0, 0)
    assert report["median_picks"] >= 1
    assert 0 <= report["starting_move_share"] <= 1
    with pytest.raises(CommandError, match="Venom, Volley, Ambush"):
        call_command("simulate", "delve", "--class", "ranger", "--build", "riposte")


def test_an_unknown_class_is_answered_with_the_known_ones():
    with pytest.raises(CommandError, match="Warrior, Magician, Ranger"):
        call_command("simulate", "delve", "--class", "bard")
