from django.urls import path

from shop import views

urlpatterns = [
    path("dungeon/<id:hero_id>/shop/<id:clerk_id>/", views.shop, name="shop"),
    path(
        "dungeon/<id:hero_id>/shop/<id:clerk_id>/sell/",
        views.shop,
        {"selling": True},
        name="shop-sell",
    ),
    path("dungeon/<id:hero_id>/shop/<id:clerk_id>/do/<slug:name>/", views.act, name="trade"),
]
