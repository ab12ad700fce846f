"""An adventure's form: its story, its shape, and what belongs to it."""

from collections.abc import Iterator
from typing import Any, ClassVar

from django.contrib import admin
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from dragons.catalog import models, snapshot
from dragons.catalog.tables import OWNED
from dragons.rules.content import Adventure, Catalog
from dragons.rules.dungeon import terms
from dragons.rules.dungeon.route import Route
from dragons.web.links import absolute
from dragons.workshop.admin.forms import RowForm
from dragons.workshop.admin.inlines import Entries
from dragons.workshop.admin.outcomes import free_name
from dragons.workshop.admin.playtests import Playtested
from dragons.workshop.admin.tables import Sections


class RoomForm(RowForm):
    def has_changed(self) -> bool:
        return super().has_changed() or (not self.instance.pk and bool(self["depth"].data))

    def save(self, commit: bool = True) -> Any:
        room = self.instance
        room.name = room.name or free_name(type(room), f"{room.adventure}: depth {room.depth}")
        return super().save(commit)


class Rooms(Entries, admin.TabularInline[Any, Any]):
    model = models.FixedRoom
    fk_name = "adventure"
    form = RoomForm
    fields = ("depth", "kind", "event", "monster")
    ordering = ("depth", "id")
    extra = 1

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(retired=False)

    def copies(self, original: Any) -> list[dict[str, Any]]:
        """Less the events that belong to the original, as they are not copied."""
        rooms = original.fixed_rooms.filter(retired=False, event__adventure=None)
        return list(rooms.values(*self.fields))


def _outline(adventure: Adventure, catalog: Catalog) -> Iterator[tuple[str, str]]:
    """The depths of each region and of the lair, with whom each ends."""
    route = Route("", terms.new_journey(catalog, adventure=adventure), catalog)
    for first in range(1, route.last_depth, adventure.region_rooms):
        region = route.region(first)
        last = min(first + adventure.region_rooms - 1, route.last_depth)
        words = f"{region.name}, and at last {region.dragon.name}"
        yield f"{first} to {last}", "a choice of regions" if route.row(first).forks else words


@admin.register(models.Adventure)
class AdventureAdmin(Playtested):
    columns = ("published", "master")
    ordering = ("id",)
    readonly_fields = ("contents",)
    inlines = (Rooms,)
    view_on_site = False
    sections: ClassVar[Sections] = {
        "The way": (
            "region_rooms", "regions", "forks", "common_regions", "common_events",
            "pacing", "bosses", "endless",
        ),
    }  # fmt: skip

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        *_, (title, way) = fieldsets = super().get_fieldsets(request, obj)
        look = dict(fieldsets)["Look"]
        return [
            (None, {"fields": ("name", "premise", "published", "retired")}),
            *[("In it", {"fields": ("contents",)})] * bool(obj),
            ("The lair", {"fields": ("lair", "blurb", "master", "ending", *look["fields"])}),
            (title, way),
        ]

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if row := super().get_object(request, *args, **kwargs):
            row.link = absolute(request, reverse("adventure", args=[row.pk]))  # For `contents`.
        return row

    @admin.display(description="")
    def contents(self, row: models.Adventure) -> str:
        catalog, owned = snapshot.current(), []
        for table in OWNED.values():
            opts, rows = table.model._meta, table.model.objects.filter(adventure=row).order_by("id")
            page = f"admin:catalog_{opts.model_name}"
            adding = f"{reverse(f'{page}_add')}?adventure={row.pk}"
            if table.name == "regions":
                adding += f"&position={len(rows) + 1}"
            links = [(reverse(f"{page}_change", args=[each.pk]), each) for each in rows]
            owned.append((opts.verbose_name, opts.verbose_name_plural, links, adding))
        adventure = catalog.adventures[row.pk]
        outline = list(_outline(adventure, catalog)) if adventure.regions else []
        context = {"adventure": row, "owned": owned, "outline": outline}
        return render_to_string("workshop/contents.html", context)

    def copy_of(self, original: Any) -> dict[str, Any]:
        return super().copy_of(original) | {"published": False}

    def response_post_save_add(self, request: HttpRequest, obj: Any) -> Any:
        return self.back_to(obj)  # Where its regions and events are added.


@admin.register(models.FixedRoom)
class FixedRoomAdmin(Playtested):
    columns = ("adventure", "depth", "kind", "event", "monster")
    ordering = ("adventure", "depth")
