from django.urls import path

from dragons.heroes import account_views, sign_in_views

urlpatterns = [
    path("sign-in/", sign_in_views.sign_in, name="sign-in"),
    path("sign-in/link/", sign_in_views.PrivateLink.as_view(), name="private-link"),
    path("sign-out/", sign_in_views.sign_out, name="sign-out"),
    path("account/", account_views.account, name="account"),
    path("account/revoke-link/", account_views.revoke_link, name="revoke-link"),
    path("account/delete/", account_views.delete_account, name="delete-account"),
]
