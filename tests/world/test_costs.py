import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dragons.rules.vitals import CEILING
from tests.world.delving import Delver


def queries(request):
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code == 200
    return sum("SAVEPOINT" not in query["sql"] for query in captured)


@pytest.mark.django_db
@pytest.mark.parametrize("depth", [9, 9_999])
def test_pages_and_doors_take_the_same_few_queries_at_any_depth_and_wealth(depth):
    me = Delver()
    me.descend_to(depth)
    if depth > 10:
        me.set(gold=CEILING, experience=CEILING)
        for name in ("Sword", "Bow", "Saucepan", "Peacock Coat", "Troll Tonic"):
            me.give(name)
    paths = {
        "room": f"/dungeon/{me.pk}/",
        "map": f"/dungeon/{me.pk}/map/",
        "hero": "/hero/",
        "shop": me.counter,
    }
    me.page()
    counts = {name: queries(lambda p=path: me.client.get(p)) for name, path in paths.items()}
    counts["door"] = queries(lambda: me.post(f"/dungeon/{me.pk}/open/", depth=depth, door=0))
    assert counts == {"room": 9, "map": 6, "hero": 8, "shop": 7, "door": 14}
