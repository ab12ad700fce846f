"""What would break an event, a choice, an adventure, a run's rule or an achievement."""

from collections.abc import Sequence
from typing import Any

from dragons.catalog.tables import Table
from dragons.rules import content
from dragons.rules.combat import effect_checks
from dragons.rules.combat.effect_checks import Complaints
from dragons.rules.dungeon import terms
from dragons.rules.dungeon.chart import DANGERS
from dragons.rules.dungeon.outcomes import MOST_FOUND, OUTCOMES
from dragons.rules.dungeon.room_events import QUIET
from dragons.rules.dungeon.route import Route
from dragons.rules.effects import NOW, Effect

MOST_CHOICES = 5


def effect(each: Effect) -> Complaints:
    if each.when != NOW and each.action not in OUTCOMES:
        yield from effect_checks.of_effect(each)
    elif each.when != NOW:
        yield "when", f"has an action for events, so its moment must be “{NOW}”."
    elif each.action not in OUTCOMES:
        yield "action", f"acts outside a fight, where it can only: {', '.join(OUTCOMES)}."
    else:
        yield from _outcome(each)


def _outcome(each: Effect) -> Complaints:
    plain = Effect(each.name, NOW, each.action, each.amount, id=each.id)
    for column in Effect.__struct_fields__:
        if getattr(each, column) != getattr(plain, column):
            yield column, f"acts outside a fight, so has no use for its “{column}”."
    amount = OUTCOMES[each.action].amount
    yield from effect_checks.of_plain_amount(each.amount, needed=bool(amount))
    if amount == "count" and each.amount > MOST_FOUND:
        yield "amount", f"can find {MOST_FOUND} things at most."


def _at_once(column: str, effects: Sequence[Effect]) -> Complaints:
    for each in effects:
        if each.when != NOW:
            yield column, f"lists “{each.name}”, which acts in fights. Put it on a relic to give."
    if len({each.action for each in effects}) < len(effects):
        yield column, "lists two effects with one action. Make them one."


def _needs(needs: content.Needs) -> Complaints:
    if bool(needs.attribute) != bool(needs.score):
        yield "needs_score", "needs both an attribute and a score for it, or neither."


def event(each: content.RoomEvent) -> Complaints:
    yield from _at_once("effects", each.effects)
    yield from _needs(each.needs)
    if len(each.choices) > MOST_CHOICES:
        yield "text", f"can have {MOST_CHOICES} choices at most."


def choice(each: content.Choice) -> Complaints:
    yield from _at_once("effects", each.effects)
    yield from _at_once("failure_effects", each.failure_effects)
    yield from _needs(each.needs)
    if each.chance < 100 and not each.failure:
        yield "failure", "can fail, so needs words for the failure."
    if each.chance == 100 and (each.failure or each.failure_effects):
        yield "chance", "cannot fail, so would ignore its failure. Lower its chance."


def _adventure(each: content.Adventure, catalog: content.Catalog) -> Complaints:
    """A draft may be unfinished."""
    why = "cannot be finished, so cannot be published:"
    if each.published and not each.regions:
        yield "published", f"{why} it has no region. Add one to it, or tick “common regions”."
    if each.published and not terms.classes_for(each, catalog):
        yield "published", f"{why} all of its classes are retired."


def _room(each: content.FixedRoom, catalog: content.Catalog) -> Complaints:
    adventure = catalog.adventures[each.adventure_id]
    if adventure.rooms[each.depth] != each:
        yield "depth", f"is at depth {each.depth}, where another room is fixed already."
    if each.event_id and each.kind not in QUIET:
        yield "event", f"can have an event only if its kind is one of: {', '.join(QUIET)}."
    if each.monster and each.kind not in DANGERS:
        yield "monster", f"can have a monster only if its kind is one of: {', '.join(DANGERS)}."
    if each.monster and each.monster.role == "master":
        yield "monster", "cannot have a master, who fights only in the lair."
    if adventure.published and adventure.regions:
        route = Route("", terms.new_journey(catalog, adventure=adventure), catalog)
        if taken := route.taken_by(each.depth):
            yield "depth", f"would never be reached: depth {each.depth} is {taken}."


def _of_other_adventures(table: Table, row: Any) -> Complaints:
    """What belongs to one adventure is met in no other, so nothing of another's may name it."""
    home = row if table.name == "adventures" else getattr(row, "adventure", None)
    for column, each in table.named_by(row):
        if (theirs := getattr(each, "adventure", None)) and theirs is not home:
            yield column, f"names “{each}”, which belongs to the adventure “{theirs}”."


def in_its_adventure(table: Table, row: Any, catalog: content.Catalog) -> Complaints:
    yield from _of_other_adventures(table, row)
    if table.name == "adventures":
        yield from _adventure(catalog.adventures[row.pk], catalog)
    if table.name == "rooms":
        yield from _room(catalog.rooms[row.pk], catalog)


def rule(each: content.Rule) -> Complaints:
    if bool(each.setting) != bool(each.change):
        yield "change", "needs both a setting and a change to it, or neither."
    if not (each.setting or each.effects or each.relic):
        yield "setting", "does nothing. Let it change a setting, list an effect or give a relic."
    if not each.blurb:
        yield "blurb", "needs a blurb, which tells players what it does."
    yield from effect_checks.of_list(each.effects)


def achievement(each: content.Achievement) -> Complaints:
    if not (each.victory or (each.feat and each.number and not each.at_most)):
        yield "feat", "asks for nothing. Let it need a victory, or at least 1 of a feat."
