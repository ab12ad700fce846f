"""Gathering a party for the dungeon, and what its members post."""

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from battles.arena import delve_invitations
from battles.modes import votes
from battles.views.runs import DoorForm
from dragons.heroes import store
from dragons.heroes.access import PlayerRequest, player_required
from dragons.heroes.views.buttons import order_of
from dragons.rules.dungeon.votes import Vote
from dragons.web.forms import cleaned, optional_id
from dragons.web.links import url
from dragons.web.live_actions import acted, live_action
from dragons.web.redirects import go_to
from world import parties
from world.party_actions import ACTIONS
from world.views.gate import StartForm


@require_POST
@player_required
def gather(request: PlayerRequest) -> HttpResponse:
    asked = cleaned(StartForm(request.POST))
    made = delve_invitations.issue(request.user, asked["adventure"] or 0, asked["difficulty"] or 0)
    return go_to(request, made.get_absolute_url())


@require_POST
@player_required
def again(request: PlayerRequest, hero_id: int) -> HttpResponse:
    hero, class_id = store.own(request.user, hero_id), optional_id(request.POST, "hero_class")
    return go_to(request, delve_invitations.again(hero, class_id).get_absolute_url())


@live_action
@player_required
def vote(request: PlayerRequest, hero_id: int) -> HttpResponse:
    asked = cleaned(DoorForm(request.POST))
    votes.cast(request.user, hero_id, Vote("door", asked["door"]), asked["depth"])
    return acted(request, url("room", hero_id))


@live_action
@player_required
def act(request: PlayerRequest, hero_id: int, action: str) -> HttpResponse:
    order, note = order_of(request), ""
    if action == "answer":
        votes.cast(request.user, hero_id, Vote("choice", order.thing))
    elif action in ACTIONS:
        note = parties.do(request.user, hero_id, ACTIONS[action], order)
    else:
        raise Http404
    return acted(request, url("room", hero_id), note)
