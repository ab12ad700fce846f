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


def test_an_unknown_class_is_answered_with_the_known_ones():
    with pytest.raises(CommandError, match="Warrior, Magician, Ranger"):
        call_command("simulate", "delve", "--class", "bard")
