"""The host's invitations, and the one that makes the first admin."""

from django.db.models import F
from django.http import Http404

from dragons.heroes.models import Invitation, Player
from dragons.rules.refusal import Refused


def _has_admin() -> bool:
    return Player.objects.filter(is_superuser=True, deleted=False).exists()


def for_first_admin() -> Invitation | None:
    """The link that a world with no admin prints as it starts."""
    offered = Invitation.objects.filter(makes_admin=True)
    if _has_admin():
        offered.delete()
        return None
    return next((each for each in offered if not each.fault), None) or offered.create(
        makes_admin=True
    )


def find(code: str, *, makes_admin: bool = False) -> Invitation:
    """The invitation, if it can still be used."""
    found = Invitation.objects.filter(code=code, makes_admin=makes_admin).first()
    if makes_admin and _has_admin():
        raise Refused("This world has its admin already.", link="/admin/", label="Sign in")
    if found is None:
        raise Http404
    if found.fault:
        remedy = "Restart the server" if makes_admin else "Ask the host"
        raise Refused(f"That invitation {found.fault}. {remedy} for another.", cause="forbidden")
    return found


def holds(code: str) -> bool:
    return any(not each.fault for each in Invitation.objects.filter(code=code))


def use(invitation: Invitation) -> None:
    """Take one of its uses, in the transaction that lets its guest in."""
    row = Invitation.objects.filter(pk=invitation.pk)
    list(row.select_for_update())
    find(invitation.code, makes_admin=invitation.makes_admin)
    row.update(used=F("used") + 1)
