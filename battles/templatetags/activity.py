"""Who is online and what is being played, for the admin's front page."""

from typing import Any

from django import template
from django.db.models import Count

from battles.mode import MODES
from battles.models import Battle
from battles.models.battle import with_titles
from dragons.heroes import presence
from dragons.web import privacy

SHOWN = 20

register = template.Library()


@register.inclusion_tag("workshop/activity.html")
def activity() -> dict[str, Any]:
    online, live = presence.online(), Battle.objects.filter(finished=False)
    counts = dict(live.values_list("kind").annotate(Count("id")))
    return {
        "online": online.count(),
        "players": online.select_related("hero").order_by("name")[:SHOWN],
        "kinds": [(mode, counts.get(key, 0)) for key, mode in MODES.items()],
        "battles": with_titles(live.only("setup", "code").order_by("-id")[:SHOWN]),
        "entry": privacy.world().entry,
    }
