"""A clerk's counter."""

from django import forms
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from dragons.heroes.access import PlayerRequest, player_required
from dragons.heroes.display import ShownHero
from dragons.heroes.views.parts import own_hero, show
from dragons.rules.dungeon import prices, rooms, trade
from dragons.rules.heroes import gear
from dragons.web.forms import cleaned
from dragons.web.redirects import go_to
from shop import counter

PARTS = ("shop/clerk.html", "shop/wares.html", "shop/belongings.html", "shop/till.html")


class TradeForm(forms.Form):
    thing = forms.IntegerField(required=False)
    price = forms.IntegerField(required=False)


def _page(request: PlayerRequest, hero_id: int, clerk_id: int, note: str = "") -> HttpResponse:
    loaded = own_hero(request, hero_id)
    if loaded.row.died:
        return go_to(request, reverse("room", args=[hero_id]))
    visit, me = counter.Visit(loaded, clerk_id), ShownHero(loaded)
    outfits = me.cards(owned for owned in loaded.hero.items if owned.item.type == "clothes")
    context = {
        "me": me,
        "path": reverse("shop", args=[hero_id, clerk_id]),
        "visit": visit,
        "view": visit.opinion,
        "prices": prices,
        "region": rooms.region_at(visit.stall.room.depth, loaded.catalog)[0],
        "wares": [me.card(gear.brand_new(item), left) for item, left in visit.shelves().items()],
        "bill": trade.repair_bill(loaded.hero.worn, visit.opinion),
        "outfits": sorted(outfits, key=lambda card: card.owned.id),
    }
    return show(request, "shop/page.html", PARTS, context, note)


@require_safe
@player_required
def shop(request: PlayerRequest, hero_id: int, clerk_id: int) -> HttpResponse:
    return _page(request, hero_id, clerk_id)


@require_POST
@player_required
def act(request: PlayerRequest, hero_id: int, clerk_id: int, name: str) -> HttpResponse:
    if name not in counter.TRADES:
        raise Http404
    asked = cleaned(TradeForm(request.POST))
    note = counter.do(
        request.user, hero_id, clerk_id, name, asked["thing"] or 0, asked["price"] or 0
    )
    if name == "arrive":
        return go_to(request, reverse("shop", args=[hero_id, clerk_id]))
    return _page(request, hero_id, clerk_id, note)
