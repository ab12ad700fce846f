"""A form that was opened before someone else's change does not undo it."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission

from dragons.catalog.models import Monster, Move, Picture
from dragons.heroes.models import Gate, Invitation, Player
from tests.factories import make_hero
from tests.workshop.forms import act, as_shown, edit, send, text, url


def opened(client, row):
    return client.get(url(type(row), "change", row.pk))


@pytest.fixture
def drogon(db):
    return Monster.objects.get(name="Drogon")


def moves_of(monster):
    return [slot.move.name for slot in monster.move_slots.all()]


@pytest.mark.parametrize("model", admin.site._registry)
def test_every_field_of_every_admin_knows_what_it_was_opened_with(
    host, effects, unshipped, rf, model
):
    request = rf.get("/")
    request.user = host.player
    if not admin.site.get_model_admin(model).has_change_permission(request):
        assert host.post(url(model, "change", 1)).status_code == 403
        return
    Gate.objects.create()
    Invitation.objects.create()
    Picture.objects.create(name="parrot", digest="0")
    page = opened(host, make_hero().player if model is Player else model.objects.first())
    forms = [page.context["adminform"].form]
    for inline in page.context["inline_admin_formsets"]:
        forms += inline.formset.initial_forms
    editable = {
        field.html_initial_name
        for form in forms
        for field in form.visible_fields()
        if not field.field.disabled and field.name != "DELETE"
    }
    assert editable
    assert editable <= as_shown(page).keys()
    assert send(host, page).status_code == 302


def test_two_editors_who_change_different_fields_both_keep_their_change(host, editor, drogon):
    page = opened(editor, drogon)
    edit(host, drogon, hp=130)
    assert send(editor, page, blurb="Toothy.").status_code == 302
    drogon.refresh_from_db()
    assert (drogon.hp, drogon.blurb) == (130, "Toothy.")


def test_the_second_to_change_one_field_is_told_loses_nothing_and_may_insist(host, editor, drogon):
    page = opened(editor, drogon)
    edit(host, drogon, hp=130, speed=7)
    page = send(editor, page, hp=90, blurb="Toothy.")
    assert "Someone else changed this to “130”" in text(page)
    assert Monster.objects.get(pk=drogon.pk).hp == 130
    send(editor, page)
    drogon.refresh_from_db()
    assert (drogon.hp, drogon.speed, drogon.blurb) == (90, 7, "Toothy.")


def test_a_form_sent_twice_is_no_conflict_with_itself(editor, drogon):
    page = opened(editor, drogon)
    assert [send(editor, page, hp=90).status_code for _ in range(2)] == [302, 302]


def test_a_form_opened_before_a_ban_does_not_lift_it(host):
    hero = make_hero()
    page = opened(host, hero.player)
    act(host, Player, "ban", [hero.player])
    edit(host, hero.player, **{"heroes-0-name": "Nicename"})
    send(host, page, name="Polite")
    player = Player.objects.get(name="Polite")
    assert (player.is_active, player.hero.name) == (False, "Nicename")


def test_rights_that_were_taken_or_given_meanwhile_stay_so(host, editor):
    group, player = Group.objects.get(), make_hero().player
    pages = [opened(host, row) for row in (editor.player, player, group)]
    group.user_set.set([player])
    group.permissions.set([kept := Permission.objects.first()])
    assert [send(host, page).status_code for page in pages] == [302] * 3
    assert (list(group.user_set.all()), list(group.permissions.all())) == ([player], [kept])


def test_a_first_group_is_still_given_after_another_field_was_refused(host):
    player, group = make_hero().player, Group.objects.get()
    send(host, edit(host, player, name="", groups=group.pk), name="Polite")
    assert list(player.groups.all()) == [group]


def test_a_list_keeps_what_others_changed_removed_and_added(host, editor, drogon):
    page, (gnaw, shiv) = opened(editor, drogon), Move.objects.filter(name__in=["gnaw", "shiv"])
    theirs = {"0-move": gnaw.pk, "1-DELETE": "on", "3-move": shiv.pk}
    edit(host, drogon, **{f"move_slots-{name}": value for name, value in theirs.items()})
    assert send(editor, page, hp=90).status_code == 302
    assert moves_of(drogon) == ["gnaw", "smoky cough", "shiv"]
    for typed, told in (
        ({"move_slots-0-move": shiv.pk}, "changed this to “gnaw”"),
        ({"move_slots-0-DELETE": "on"}, "changed this to “gnaw”"),
        ({"move_slots-1-move": shiv.pk}, "has removed or replaced this"),
    ):
        assert told in text(send(editor, page, **typed))
    assert moves_of(drogon) == ["gnaw", "smoky cough", "shiv"]
