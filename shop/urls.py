from django.urls import path

from shop import views

urlpatterns = [
    path("dungeon/<int:hero_id>/shop/<int:clerk_id>/", views.shop, name="shop"),
    path("dungeon/<int:hero_id>/shop/<int:clerk_id>/do/<slug:name>/", views.act, name="trade"),
]
