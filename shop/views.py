"""A clerk's counter."""

from django import forms
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from dragons.heroes import store
from dragons.heroes.access import PlayerRequest, player_required
from dragons.heroes.display import ShownHero
from dragons.rules.dungeon import prices, trade
from dragons.rules.heroes import gear
from dragons.web.forms import cleaned
from dragons.web.links import url
from dragons.web.live_actions import acted, live_action
from dragons.web.live_pages import Drawing, live_page
from shop import counter


class TradeForm(forms.Form):
    thing = forms.IntegerField(required=False)
    price = forms.IntegerField(required=False)


@require_safe
@player_required
@live_page("dungeon/run.html")
def shop(
    request: PlayerRequest, hero_id: int, clerk_id: int, selling: bool = False
) -> Drawing | str:
    row = store.own(request.user, hero_id)
    if row.died or row.battle_code:
        return url("room", hero_id)
    loaded = store.LoadedHero(row)
    visit, me = counter.Visit(loaded, clerk_id), ShownHero(loaded)
    hero, junk, path = loaded.hero, trade.junk(loaded.hero), url("shop", hero_id, clerk_id)
    outfits = me.cards(owned for owned in hero.items if owned.item.type == "clothes")
    shelves = {} if selling else visit.shelves()
    context = {
        "me": me,
        "row": row,
        "counter": path,
        "selling": selling,
        "visit": visit,
        "view": visit.opinion,
        "prices": prices,
        "region": visit.route.region(visit.stall.room.depth),
        "wares": [me.card(gear.brand_new(item), left) for item, left in shelves.items()],
        "purse": hero.gold,
        "bill": trade.repair_bill(hero.worn, visit.opinion),
        "junk": junk,
        "junk_price": sum(map(prices.sale_price, junk)),
        "outfits": [
            (card, prices.opinion(visit.memory, gear.dressed_in(hero, card.owned, "clothes")))
            for card in sorted(outfits, key=lambda card: card.owned.id)
        ],
    }
    shown = url("shop-sell", hero_id, clerk_id) if selling else path
    return Drawing(name=shown, path=shown, title=visit.clerk.name, context=context).draw(
        "shop/clerk.html", f"shop/{'belongings' if selling else 'wares'}.html", "shop/till.html"
    )


@live_action
@player_required
def act(request: PlayerRequest, hero_id: int, clerk_id: int, name: str) -> HttpResponse:
    if name not in counter.TRADES:
        raise Http404
    asked = cleaned(TradeForm(request.POST))
    note = counter.do(
        request.user, hero_id, clerk_id, name, asked["thing"] or 0, asked["price"] or 0
    )
    return acted(request, url("shop", hero_id, clerk_id), note)
