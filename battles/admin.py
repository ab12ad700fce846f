"""Battles, chat and the ladder in the admin. Neither a battle's seed nor its log is on any page."""

from datetime import UTC, datetime
from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.html import format_html

from battles import finisher
from battles.models import Battle, ChatLine, Result, Standing
from battles.models.battle import with_titles
from dragons.heroes.models import Hero


class ReadOnly(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """A list can be filtered by any field, which would give a seed away letter by letter."""
        return lookup.partition("__")[0] in ("state", "kind", "at", "struck_off")


class Live(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("live", "being fought"), ("over", "over")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(finished=self.value() == "over") if self.value() else queryset


@admin.register(Battle)
class BattleAdmin(ReadOnly):
    list_display = fields = ("title", "kind", "began", "live", "link")
    list_filter = (Live, "kind")
    search_fields = ("=code",)
    search_help_text = (
        "By its code, or the name of a player. A finished dungeon fight has only a code."
    )
    ordering = ("-id",)
    actions = ("end",)

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).defer("seed", "record", "packed")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        with_titles(listing.result_list)
        return listing

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if not (term := search_term.strip()):
            return queryset, False
        fighting = Hero.objects.filter(player__name__icontains=term).values("battle_code")
        fought = Result.objects.filter(player__name__icontains=term).values("battle")
        return queryset.filter(Q(code=term) | Q(code__in=fighting) | Q(pk__in=fought)), False

    def has_delete_permission(self, request: HttpRequest, obj: Battle | None = None) -> bool:
        return False

    def has_end_permission(self, request: Any) -> bool:
        return bool(request.user.has_perm("battles.change_battle"))

    @admin.display(ordering="id")
    def began(self, battle: Battle) -> datetime:
        return datetime.fromtimestamp(battle.started, UTC)

    @admin.display(boolean=True, description="being fought")
    def live(self, battle: Battle) -> bool:
        return not battle.finished

    @admin.display(description="in the game")
    def link(self, battle: Battle) -> str:
        return format_html('<a href="{}">Watch</a>', battle.get_absolute_url())

    @admin.action(description="End the selected battles with no winner", permissions=["end"])
    def end(self, request: HttpRequest, queryset: Any) -> None:
        stuck = list(queryset.filter(finished=False))
        for battle in stuck:
            finisher.abandon(battle.code)
            self.log_change(request, battle, "Ended.")
        self.message_user(request, f"{len(stuck)} ended. Their heroes are free again.")


@admin.register(ChatLine)
class ChatAdmin(ReadOnly):
    list_display = fields = ("text", "player", "where", "at")
    list_filter = ("at",)
    search_fields = ("text", "player__name")
    ordering = ("-id",)

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related("player")

    @admin.display(description="conversation")
    def where(self, line: ChatLine) -> str:
        return format_html('<a href="{0}">{0}</a>', line.conversation)


@admin.register(Standing)
class LadderAdmin(ReadOnly):
    list_display = fields = ("player", "rounded", "won", "lost", "drawn", "on_the_ladder")
    list_filter = ("struck_off",)
    list_select_related = ("player",)
    search_fields = ("player__name",)
    ordering = ("-score", "player")
    actions = ("strike_off", "put_back")

    def has_delete_permission(self, request: HttpRequest, obj: Standing | None = None) -> bool:
        return False

    def has_strike_permission(self, request: Any) -> bool:
        return bool(request.user.has_perm("battles.change_standing"))

    @admin.display(description="rating", ordering="rating")
    def rounded(self, standing: Standing) -> int:
        return round(standing.rating)

    @admin.display(boolean=True)
    def on_the_ladder(self, standing: Standing) -> bool:
        return not standing.struck_off

    def _set(self, request: HttpRequest, queryset: Any, struck_off: bool, done: str) -> None:
        changed = list(queryset.exclude(struck_off=struck_off))
        for standing in changed:
            standing.struck_off = struck_off
            standing.save(update_fields=["struck_off"])
            self.log_change(request, standing, f"{done.capitalize()}.")
        self.message_user(request, f"{len(changed)} {done}.")

    @admin.action(description="Strike the selected players off", permissions=["strike"])
    def strike_off(self, request: HttpRequest, queryset: Any) -> None:
        self._set(request, queryset, True, "struck off the ladder")

    @admin.action(description="Put the selected players back", permissions=["strike"])
    def put_back(self, request: HttpRequest, queryset: Any) -> None:
        self._set(request, queryset, False, "put back on the ladder")
