from django.urls import path

from dragons.heroes.views import account, first_admin, hero, looks, signing_in
from dragons.web.privacy import public

urlpatterns = [
    path("hero/", hero.sheet, name="hero"),
    path("hero/new/", hero.new, name="new-hero"),
    path("hero/<id:hero_id>/", hero.sheet, name="hero-sheet"),
    path("hero/<id:hero_id>/play/", hero.play, name="play-hero"),
    path("hero/<id:hero_id>/looks/", looks.looks, name="looks"),
    path("hero/<id:hero_id>/heir/", hero.heir, name="heir"),
    path("hero/<id:hero_id>/do/<slug:action>/", hero.act, name="hero-action"),
    path("sign-in/", public(signing_in.sign_in), name="sign-in"),
    path("sign-in/link/", public(signing_in.PrivateLink.as_view()), name="private-link"),
    path("first-admin/<slug:code>/", first_admin.first_admin, name="first-admin"),
    path("sign-out/", signing_in.sign_out, name="sign-out"),
    path("account/", account.account, name="account"),
    path("account/revoke-link/", account.revoke_link, name="revoke-link"),
    path("account/unmute/<id:speaker>/", account.unmute, name="unmute"),
    path("account/delete/", account.delete_account, name="delete-account"),
]
