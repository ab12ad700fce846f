import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dragons.rules.heroes.vitals import CEILING
from tests.world.delving import Delver


def queries(request):
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code == 200
    return sum("SAVEPOINT" not in query["sql"] for query in captured)


def costs(me, depth):
    me.descend_to(depth)
    me.page()
    paths = (f"/dungeon/{me.pk}/", f"/dungeon/{me.pk}/map/", "/hero/", me.counter)
    pages = [queries(lambda path=path: me.client.get(path)) for path in paths]
    return pages, queries(lambda: me.post(f"/dungeon/{me.pk}/open/", depth=depth, door=0))


@pytest.mark.django_db
def test_pages_and_doors_take_the_same_few_queries_at_any_depth_and_wealth():
    rich = Delver()
    rich.set(gold=CEILING, experience=CEILING)
    for name in ("Sword", "Bow", "Saucepan", "Peacock Coat", "Troll Tonic"):
        rich.give(name)
    pages, door = costs(Delver(), 9)
    assert costs(rich, 9_999) == (pages, door)
    assert max(pages) <= 10
    assert door <= 14
