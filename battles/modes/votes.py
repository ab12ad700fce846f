"""A party's votes, and carrying out what they decide."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from battles import timekeeper
from battles.modes import delves
from dragons.heroes import store
from dragons.heroes.models import Hero, Player
from dragons.rules.dice import SeededDice
from dragons.rules.dungeon import room_events, votes
from dragons.rules.dungeon.votes import Vote
from dragons.rules.refusal import Refused
from dragons.web import attendance, notices
from dragons.web.links import url
from world import parties, runs, stragglers
from world.models import Party
from world.parties import Company

BREAK = timedelta(minutes=30)  # With nothing decided for so long, a party has stopped for the day.
LAPSE_SECONDS = 30  # Votes whose count no one stayed to see are void.
STARTED = timekeeper.now() + 10  # Down time costs no one their vote, nor does reconnecting.


def absentees(party: Party, members: Collection[Hero]) -> list[int]:
    return [row.pk for row in members if attendance.is_away((party.page, row.player_id))]


def has_stopped(party: Party) -> bool:
    return party.active is None or party.active < timezone.now() - BREAK


def count_due(party: Party, members: Collection[Hero]) -> float | None:
    """When the votes are counted. No clock runs for a party that has stopped."""
    ballot = parties.ballot_of(party)
    if not (ballot.votes and party.active) or has_stopped(party):
        return None
    seconds = votes.seconds_for(ballot, [row.pk for row in members], absentees(party, members))
    return max(ballot.opened, party.active.timestamp(), STARTED) + seconds


def cast(player: Player, hero_id: int, vote: Vote, depth: int = 0) -> None:
    """A door is that of the room at `depth`. A vote for one that has just opened does nothing."""
    with parties.acting(player, hero_id) as (company, me):
        if vote.kind == "door" and runs.has_opened(me, depth, vote.number):
            return
        store.require_free(me.row)
        if vote.kind == "door":
            runs.behind_door(me, depth, vote.number)
        else:
            place = me.place
            option = room_events.option_of(
                place.route, place.here.depth, me.hero, vote.number, company.heroes
            )
            if option.obstacle:
                raise Refused(f"{option.obstacle}.")
        others = [member.row for member in company.members if member is not me]
        away = absentees(company.party, others)
        if has_stopped(company.party) and not away:
            company.party.active = timezone.now()
        if not company.ballot.votes:  # Whoever let the last count pass is not called again.
            _call(row for row in others if row.pk in away and row.pk not in company.ballot.missed)
        readers = [member.row.pk for member in company.members if stragglers.is_reading(member)]
        company.ballot = votes.cast(company.ballot, hero_id, vote, readers, timekeeper.now())
        if votes.is_unanimous(company.ballot, company.ids):
            _carry_out(company)


def _call(absent: Iterable[Hero]) -> None:
    """They may be on another page."""
    for row in absent:
        back = url("room", row.pk)
        notices.tell(row.player_id, "Your party is ready to go on.", back, "Rejoin the party")


@transaction.atomic
def count(code: str) -> None:
    """Count the votes if that is due. Any process that shows the party may ask."""
    company = Company(code)
    due = count_due(company.party, [member.row for member in company.members])
    if due is None or due > timekeeper.now():
        return
    if due > timekeeper.now() - LAPSE_SECONDS:
        with suppress(Refused), transaction.atomic():  # The host may have edited the choice away.
            _carry_out(company)
            company.save()
            return
    company = Company(code)
    company.ballot = votes.voided(company.ballot)
    company.save()


def _carry_out(company: Company) -> None:
    members, ballot, place = company.members, company.ballot, company.members[0].place
    depth = place.here.depth
    vote = votes.winner(ballot, SeededDice(place.run.seed, f"votes:{depth}"))
    if votes.leaders(ballot)[1:]:
        company.tell("The votes were tied, so a die decided.")
    company.ballot, company.party.active = votes.counted(ballot, company.ids), timezone.now()
    if vote.kind == "choice":
        heroes = company.heroes
        for member in members:
            runs.answer(member, member.place, vote.number, heroes)
    else:
        plan = runs.behind_door(members[0], depth, vote.number)
        for member in members:
            if member.row.pk not in ballot.votes:
                stragglers.look_after(member, plan)
        delves.walk_on(members, plan, [member.row.player.name for member in members])
