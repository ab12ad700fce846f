"""What would break an event, a choice, an adventure, a run's rule or an achievement."""

from collections.abc import Iterator, Sequence

from dragons.rules import content
from dragons.rules.combat import effect_checks
from dragons.rules.dungeon import outcomes
from dragons.rules.effects import NOW, Effect

Complaints = Iterator[tuple[str, str]]  # (column, what is wrong)

MOST_CHOICES = 5


def effect(each: Effect) -> Complaints:
    at_once = each.when == NOW or each.action in outcomes.OUTCOMES
    return outcomes.flaws(each) if at_once else effect_checks.of_effect(each)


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


def adventure(each: content.Adventure) -> Complaints:
    if each.lair.dragon.retired:
        yield "master", "needs a master that is not retired."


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
