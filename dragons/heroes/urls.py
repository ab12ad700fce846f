from django.urls import path

from dragons.heroes import account_views

urlpatterns = [
    path("sign-in/", account_views.sign_in, name="sign-in"),
    path("sign-out/", account_views.sign_out, name="sign-out"),
    path("account/", account_views.account, name="account"),
    path("account/delete/", account_views.delete_account, name="delete-account"),
]
