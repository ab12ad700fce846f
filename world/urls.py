from django.urls import path

from world.views import daily, dungeon, hero, records

urlpatterns = [
    path("hero/", hero.sheet, name="hero"),
    path("hero/new/", hero.new, name="new-hero"),
    path("hero/<id:hero_id>/", hero.sheet, name="hero-sheet"),
    path("hero/<id:hero_id>/play/", hero.play, name="play-hero"),
    path("hero/<id:hero_id>/heir/", hero.heir, name="heir"),
    path("hero/<id:hero_id>/do/<slug:deed>/", hero.act, name="hero-deed"),
    path("dungeon/", dungeon.gate, name="dungeon"),
    path("dungeon/fame/", records.hall, name="fame"),
    path("dungeon/bestiary/", records.bestiary, name="bestiary"),
    path("dungeon/<id:hero_id>/", dungeon.room, name="room"),
    path("dungeon/<id:hero_id>/start/", dungeon.start, name="start-run"),
    path("dungeon/<id:hero_id>/map/", records.chart, name="map"),
    path("dungeon/<id:hero_id>/do/<slug:deed>/", dungeon.act, name="room-deed"),
    path("daily/", daily.gate, name="daily"),
    path("daily/start/", daily.start, name="start-daily"),
    path("daily/<str:day>/", daily.board, name="daily-board"),
]
