"""Bring the battles that 0.1.0 stored up to date."""

import json
import re
from collections.abc import Iterator
from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery, Value
from django.db.models.functions import Concat

from dragons.catalog.migrations._stored_0_1_0 import upgrade_event, upgrade_setup

AT_A_TIME = 500
AMOUNT = r"(?P<amount>[\d,.]+)"
SENTENCES = {
    "abandoned": r"The battle was abandoned\.",
    "cap": rf"{AMOUNT} rounds have passed\. It is a draw\.",
    "both_fell": r"Both have fallen\. It is a draw\.",
    "surrenders": r".+ surrenders\.",
    "wins": rf".+ WINS! Their experience reached {AMOUNT} points\.",
    "too_early": rf"A duel given up before round {AMOUNT} pays no experience\.",
    "daily_limit": rf"Duels and raids pay at most {AMOUNT} levels' worth a day\.",
    "raid_won": r".+ falls\. The party WINS!",
    "raid_lost": r".+ keeps the lair\. The party limps home\.",
    "silent": r"The room falls silent\.",
    "killed": rf".+ killed (?P<note>.+), for {AMOUNT} experience\.",
    "level": rf".+ reached level {AMOUNT}!",
    "gold": rf".+ finds {AMOUNT} gold\.",
    "fled": r".+ slams the door\. Behind it, the living mend\.",
    "died": rf".+ died at depth {AMOUNT}, killed by (?P<note>.+)\.",
    "broken": r"Broken and lost: (?P<note>.+)\.",
}
PATTERNS = {what: re.compile(pattern, re.DOTALL) for what, pattern in SENTENCES.items()}
RATING = re.compile(r"Rating (−?\d+) \(([+−]\d+)\)")


def fact(sentence: str, actor: int = 0, **actors: int) -> list[Any]:
    """An event. Experience was written with one decimal, so its digits are tenths."""
    what, found = next((w, m) for w, p in PATTERNS.items() if (m := p.fullmatch(sentence)))
    parts = found.groupdict()
    amount = int(re.sub(r"\D", "", parts.get("amount", "0")))
    return [what, actors.get(what, actor), -1, amount, parts.get("note", "")]


def nameless(setup: dict[str, Any]) -> None:
    setup.pop("opening", None)
    for seat, fighter in zip(setup["seats"], setup["fighters"], strict=True):
        if seat.get("player"):
            seat["name"] = fighter["name"] = fighter.get("hero", {})["name"] = ""


def wordless(record: dict[str, Any], last: int) -> None:
    payout, winner = record["payout"], record["outcome"].get("winner") or 0
    actors = {"wins": winner, "surrenders": 1 - winner, "raid_won": last, "raid_lost": last}
    payout["lines"] = [fact(line, **actors) for line in payout["lines"]]
    for seat, reward in payout["rewards"].items():
        notes = reward.get("notes", [])
        if notes and (rated := RATING.fullmatch(notes[0])):
            after, change = (int(number.replace("−", "-")) for number in rated.groups())
            reward["rated"], notes = [after - change, 1, ""], notes[1:]
        reward["notes"] = [fact(note, int(seat)) for note in notes]


def batches(rows: Any) -> Iterator[list[Any]]:
    batch = list(rows.order_by("pk")[:AT_A_TIME])
    while batch:
        yield batch
        batch = list(rows.order_by("pk").filter(pk__gt=batch[-1].pk)[:AT_A_TIME])


def rewrite(editor: Any, rows: Any, columns: list[str], values: list[list[Any]]) -> None:
    changes = ", ".join(f"{column} = %s" for column in columns)
    with editor.connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {rows.model._meta.db_table} SET {changes} WHERE id = %s", values
        )


def convert_battles(apps: Any, editor: Any) -> None:
    """They keep facts for names and sentences, and get their own copy of statuses and rules."""
    battles = apps.get_model("battles.Battle").objects.using(editor.connection.alias)
    for batch in batches(battles.only("setup", "record", "next_check")):
        values = []
        for battle in batch:
            setup, record = json.loads(battle.setup), json.loads(battle.record or "null")
            nameless(setup)
            upgrade_setup(setup)
            if record:
                wordless(record, len(setup["seats"]) - 1)
                for events, *_ in record["rounds"]:
                    for event in events:
                        upgrade_event(event)
            texts = (
                json.dumps(part, separators=(",", ":")) if part else "" for part in (setup, record)
            )
            values.append([*texts, battle.next_check is None, battle.pk])
        rewrite(editor, battles, ["setup", "record", "finished"], values)


def convert_news(apps: Any, editor: Any) -> None:
    database = editor.connection
    rooms = apps.get_model("world", "Room").objects.using(database.alias).exclude(news=[])
    key = rooms.model._meta.pk
    for batch in batches(rooms.only("news")):
        values = [
            [
                json.dumps([fact(line) for line in room.news]),
                key.get_db_prep_value(room.pk, database),
            ]
            for room in batch
        ]
        rewrite(editor, rooms, ["news"], values)


def drop_wrong_reviews(apps: Any, editor: Any) -> None:
    """These credited a time-out to the picks. They are worked out again when next asked for."""
    reviews = apps.get_model("battles.KeptReview").objects.using(editor.connection.alias)
    reviews.filter(battle__record__contains='"how":"timeout"').delete()


def season_standings(apps: Any, editor: Any) -> None:
    standings = apps.get_model("battles.Standing").objects.using(editor.connection.alias)
    standings.update(seasoning=F("won") + F("lost") + F("drawn"))


def name_conversations(apps: Any, editor: Any) -> None:
    battle = apps.get_model("battles", "Battle").objects.filter(pk=OuterRef("battle"))
    page = Concat(Value("/battles/"), Subquery(battle.values("code")), Value("/"))
    lines = apps.get_model("battles", "ChatLine").objects.using(editor.connection.alias)
    lines.update(conversation=page)


def convert(apps: Any, editor: Any) -> None:
    convert_battles(apps, editor)
    convert_news(apps, editor)
    drop_wrong_reviews(apps, editor)
    season_standings(apps, editor)
    name_conversations(apps, editor)


class Migration(migrations.Migration):
    dependencies = [("battles", "0002_new_tables"), ("world", "0002_new_tables")]

    operations = [migrations.RunPython(convert)]
