import pytest
from django.contrib import admin
from django.contrib.auth import authenticate
from django.contrib.auth.models import Group, Permission
from django.utils import timezone
from websockets import ConnectionClosed

from battles.models import Battle, ChatLine, LogRow, Standing
from dragons.catalog.models import Move
from dragons.heroes import accounts
from dragons.heroes.models import Gate, Invitation, Player
from dragons.rules.refusal import Refused
from tests.factories import make_duel, make_hero, visit_as
from tests.live import fresh_name
from tests.workshop.forms import act, edit, queries, submit, text, url

OTHERS = [model for model in admin.site._registry if model._meta.app_label != "catalog"]


def busy_duel():
    battle = make_duel().battle
    Player.objects.update(seen=timezone.now())
    ChatLine.objects.create(
        conversation=battle.get_absolute_url(), player=Player.objects.last(), text="<b>rude</b>"
    )
    Standing.objects.create(player=Player.objects.last())
    return battle


def test_every_other_page_opens_in_a_constant_number_of_queries(host):
    busy_duel()
    Gate.objects.create()
    Invitation.objects.create()
    player = make_hero().player
    pages = ["/admin/", "/admin/catalog/", "/admin/import/", url(Player, "add")]
    pages += [url(model, "changelist") for model in OTHERS if model is not Gate]
    rows = [player, *(model.objects.first() for model in OTHERS if model is not Player)]
    pages += [url(type(row), "change", row.pk) for row in rows]
    admin.models.ContentType.objects.get_for_models(*OTHERS)
    host.get("/admin/")
    before = [queries(host, page) for page in pages]
    busy_duel()
    make_hero("Second", "Ranger", player)
    assert [queries(host, page) for page in pages] == before


def test_the_front_page_shows_a_host_who_is_playing_what_and_an_editor_neither(host, editor):
    battle = busy_duel()
    page = text(host.get("/admin/"))
    assert "4 online" in page
    assert "as Kratos" in page
    assert battle.title in page
    live = f"{url(Battle, 'changelist')}?state=live&kind__exact=duel"
    assert live in page
    assert battle.title in text(host.get(live))
    assert "online" not in text(editor.get("/admin/"))


@pytest.mark.parametrize("model", OTHERS)
def test_an_editor_is_kept_from_everything_but_the_catalog(editor, model):
    assert editor.get(url(model, "changelist")).status_code == 403


def test_no_page_gives_away_a_live_battles_seed_or_hidden_move(host):
    battle = make_duel().battle
    pages = ["/admin/", url(Battle, "changelist"), url(Battle, "change", battle.pk)]

    def shown():
        return [text(host.get(page)).split("</header>")[1] for page in pages]

    before = shown()
    assert not any(battle.seed in page for page in before)
    LogRow.objects.create(battle=battle, round=1, seat=0, move=1, target=1, at=0)
    assert [len(page) for page in shown()] == [len(page) for page in before]
    for probe in ("seed__startswith=a", "log__move=1"):
        assert host.get(f"{pages[1]}?{probe}").status_code == 400
    assert host.get(f"{url(ChatLine, 'changelist')}?player__password__gt=8").status_code == 400


def test_a_player_is_found_by_their_hero_and_renamed_but_not_to_an_impostor(host):
    hero = make_hero("Rudename")
    assert hero.player.name in text(host.get(url(Player, "changelist"), {"q": "rudena"}))
    assert "would pass for Host" in text(edit(host, hero.player, name="H0st"))
    edit(host, hero.player, name="Polite", **{"heroes-0-name": "Nicename"})
    assert Player.objects.get_by_natural_key("polite").hero.name == "Nicename"


def test_a_host_sets_a_password_bans_and_cannot_ban_themselves(host):
    player, password = make_hero().player, "a new long password"
    address = f"/admin/heroes/player/{player.pk}/password/"
    host.post(address, {"usable_password": "true", "password1": password, "password2": password})
    assert authenticate(username=player.name, password=password) == player
    act(host, Player, "ban", [player, host.player])
    assert list(Player.objects.filter(is_active=False)) == [player]
    act(host, Player, "unban", [player])
    assert not Player.objects.filter(is_active=False).exists()


def test_a_moderator_can_neither_hand_out_rights_nor_take_over_the_host(host, editor):
    editor.player.user_permissions.set(Permission.objects.filter(codename__endswith="_player"))
    player = make_hero().player
    assert edit(editor, player, is_superuser="on", is_staff="on").status_code == 302
    assert not Player.objects.get(pk=player.pk).is_staff
    assert editor.get(f"/admin/heroes/player/{host.player.pk}/password/").status_code == 403


def test_a_host_makes_an_editor(host):
    player = make_hero().player
    edit(host, player, is_staff="on", groups=Group.objects.get().pk)
    assert Player.objects.get(pk=player.pk).has_perm("catalog.change_move")


def test_a_host_removes_chat_and_ends_a_stuck_battle(host):
    battle = busy_duel()
    assert b"<b>rude" not in host.get(url(ChatLine, "changelist")).content
    act(host, ChatLine, "delete_selected", ChatLine.objects.all(), post="yes")
    assert not ChatLine.objects.exists()
    act(host, Battle, "end", [battle])
    assert Battle.objects.get().finished
    assert not Player.objects.filter(hero__battle_code=battle.code).exists()


def test_a_host_closes_sign_ups_and_opens_them_again(host):
    submit(host, host.get(url(Gate, "changelist")).url, entry="closed")
    with pytest.raises(Refused, match="closed sign-ups"):
        accounts.sign_up("Latecomer")
    submit(host, host.get(url(Gate, "changelist")).url, entry="open")
    assert accounts.sign_up("Latecomer").pk


def test_a_running_battle_keeps_its_numbers_and_the_next_has_the_edit(host):
    running = make_duel().battle
    edit(host, Move.objects.get(name="sword attack"), power=41)
    assert Battle.objects.get(pk=running.pk).setup == running.setup
    assert make_duel().setup.fighters[0].moves[0].power == 41


def test_a_ban_in_the_admin_closes_the_players_socket(server):
    battle = make_duel().battle
    player = Player.objects.filter(hero__battle_code=battle.code).first()
    socket = visit_as(server, player).socket(battle.get_absolute_url())
    host = visit_as(server, Player.objects.create_superuser(fresh_name()))
    host.get(url(Player, "changelist"))
    host.post(url(Player, "changelist"), action="ban", _selected_action=player.pk)
    with pytest.raises(ConnectionClosed):
        socket.until(lambda: False)
