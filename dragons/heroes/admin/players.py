"""Players in the admin: finding, renaming, banning, and letting them back in."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from dragons.heroes import private_links
from dragons.heroes.models import Hero, Player
from dragons.web.links import qr_code

RIGHTS = ("is_staff", "is_superuser", "groups")


class NewPlayerForm(AdminUserCreationForm[Player]):
    class Meta:
        model = Player
        fields = ("name",)


class PlayerForm(UserChangeForm[Player]):
    class Meta:
        model = Player
        fields = ("name",)
        help_texts = {  # noqa: RUF012
            "is_staff": "An editor needs this as well as the group.",
            "groups": "A catalog editor can edit the game and nothing about players.",
        }
        widgets = {"groups": forms.CheckboxSelectMultiple}  # noqa: RUF012


class Heroes(admin.TabularInline[Hero, Player]):
    """A hero's name can be changed. The rest is theirs to earn."""

    model = Hero
    fields = ("name", "hero_class", "level", "gold", "born", "died")
    readonly_fields = fields[1:]
    can_delete = False
    max_num = 0
    ordering = ("-born",)

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related("hero_class")

    def level(self, hero: Hero) -> int | None:
        return hero.level if hero.pk else None  # The inline also renders one blank hero.


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    form = PlayerForm
    add_form = NewPlayerForm
    add_fieldsets = ((None, {"fields": ("name", "password1", "password2")}),)
    fieldsets = (
        (None, {"fields": ("name", "password", "is_active", "joined", "seen")}),
        ("Rights", {"fields": RIGHTS}),
    )
    filter_horizontal = ()
    list_display = ("name", "hero", "is_active", "has_password", "is_staff", "seen", "joined")
    list_filter = ("is_active", "is_staff", "groups", "seen")
    list_select_related = ("hero",)
    search_fields = ("name", "heroes__name")
    search_help_text = "By the name of a player, or of one of their heroes."
    ordering = ("-joined",)
    actions = ("issue_link", "ban", "unban")

    @admin.display(boolean=True)
    def has_password(self, player: Player) -> bool:
        return not player.is_guest

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).filter(deleted=False)

    def get_inlines(self, request: HttpRequest, obj: Player | None) -> Any:
        return [Heroes] if obj else []

    def get_readonly_fields(self, request: Any, obj: Player | None = None) -> Any:
        # No one locks themselves out, and only a superuser hands out rights.
        if obj == request.user:
            return ("joined", "seen", "is_active", *RIGHTS)
        return ("joined", "seen", *(() if request.user.is_superuser else RIGHTS))

    def has_change_permission(self, request: Any, obj: Player | None = None) -> bool:
        outranked = obj is not None and obj.is_staff and not request.user.is_superuser
        return super().has_change_permission(request, obj) and not outranked

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """A host bans. Deleting an account is for its player to do."""
        return False

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        # Writing the name alone cannot undo what the hero does at the same moment.
        for hero in formset.save(commit=False):
            hero.save(update_fields=["name"])

    def _set_active(self, request: Any, queryset: Any, active: bool) -> None:
        for player in queryset.filter(is_active=not active):
            if player == request.user or not self.has_change_permission(request, player):
                self.message_user(request, f"You cannot do that to {player}.", messages.ERROR)
                continue
            player.is_active = active
            player.save(update_fields=["is_active"])
            self.log_change(request, player, "Ban lifted." if active else "Banned.")
            self.message_user(request, f"{player} {'may play again' if active else 'is banned'}.")

    @admin.action(description="Issue the selected player's private link", permissions=["change"])
    def issue_link(self, request: HttpRequest, queryset: Any) -> HttpResponse | None:
        player, *others = queryset[:2] or [None]
        if others or player is None:
            self.message_user(request, "Select one player.", messages.ERROR)
            return None
        if not self.has_change_permission(request, player):
            self.message_user(request, f"You cannot do that to {player}.", messages.ERROR)
            return None
        self.log_change(request, player, "Private link issued.")
        link = private_links.link_of(request, player)
        context = {"title": "Private link", "player": player, "link": link, "code": qr_code(link)}
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/heroes/private_link.html", context)

    @admin.action(description="Ban the selected players", permissions=["change"])
    def ban(self, request: HttpRequest, queryset: Any) -> None:
        self._set_active(request, queryset, False)

    @admin.action(description="Lift the ban on the selected players", permissions=["change"])
    def unban(self, request: HttpRequest, queryset: Any) -> None:
        self._set_active(request, queryset, True)
