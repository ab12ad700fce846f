from django.urls import path

from world.views import daily, dungeon, gate, records

urlpatterns = [
    path("dungeon/", gate.gate, name="dungeon"),
    path("dungeon/gate/", gate.gate, {"onward": False}, name="gate"),
    path("dungeon/adventure/<id:adventure_id>/", gate.adventure, name="adventure"),
    path("dungeon/playtest/end/", gate.end_playtest, name="end-playtest"),
    path("dungeon/fame/", records.hall, name="fame"),
    path("dungeon/bestiary/", records.book, name="bestiary"),
    path("dungeon/<id:hero_id>/start/", gate.start, name="start-run"),
    path("dungeon/<id:hero_id>/map/", records.chart, name="map"),
    path("dungeon/<id:hero_id>/do/<slug:action>/", dungeon.act, name="room-action"),
    path("daily/", daily.gate, name="daily"),
    path("daily/start/", daily.start, name="start-daily"),
    path("daily/<str:day>/", daily.board, name="daily-board"),
]
