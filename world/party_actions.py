"""What a member of a party can do between fights, besides voting."""

from django.utils import timezone
from msgspec.structs import replace

from dragons.heroes.actions import Order, find
from dragons.rules.dungeon import votes
from dragons.rules.heroes import gear
from dragons.rules.refusal import Refused
from dragons.web import notices
from world import parties
from world.parties import Company
from world.runs import Delver


def _other(company: Company, me: Delver, hero_id: int) -> Delver:
    if (other := company.member(hero_id)) is None or other is me:
        raise Refused("That hero is not in the party any more.")
    return other


def give(company: Company, me: Delver, order: Order) -> str:
    """The order's thing is in the backpack, and its choice is another hero."""
    friend = _other(company, me, order.choice_id)
    thing = find(me.hero.backpack, order.thing)
    friend.hero, left = gear.stow(friend.hero, [replace(thing, id=0)])
    if left:
        raise Refused(f"{friend.row.name} has no room for the {thing.item.name}.")
    me.hero = gear.without(me.hero, thing)
    parties.credit(company.party, me.row.pk, {"gifts": 1})
    notices.tell(friend.row.player_id, f"{me.row.name} gives you: {thing.item.name}.")
    return f"{friend.row.name} has your {thing.item.name}."


def wait(company: Company, me: Delver, order: Order) -> str:
    company.ballot = votes.put_off(company.ballot, me.row.pk)
    return ""


def stop(company: Company, me: Delver, order: Order) -> str:
    company.party.active = None
    company.ballot = votes.voided(company.ballot)
    company.tell(f"{me.row.name} is stopping for today. The party will be on the Dungeon page.", me)
    return "No door opens until all are back. You will find the party on the Dungeon page."


def go_on(company: Company, me: Delver, order: Order) -> str:
    company.party.active = timezone.now()
    return ""


def leave(company: Company, me: Delver, order: Order) -> str:
    parties.part_with(company, me)
    return ""


def dismiss(company: Company, me: Delver, order: Order) -> str:
    """Leave behind a member who has stopped playing."""
    absent = _other(company, me, order.thing)
    if not votes.is_gone(company.ballot, absent.row.pk):
        raise Refused(f"{absent.row.name} has voted lately, and stays.")
    parties.part_with(company, absent)
    notices.tell(absent.row.player_id, "Your party has gone on without you.")
    return ""


ACTIONS: dict[str, parties.Action] = {
    action.__name__: action for action in (give, wait, stop, go_on, leave, dismiss)
}
