from django.urls import path

from standings.records import api, views

pages = [
    path("players/<int:player_id>/", views.player, name="player"),
    path("players/<int:player_id>/honours/", views.honours, name="honours"),
    path("hall/", views.hall, name="hall"),
    path("kings/", views.hall, name="kings"),
]
routes = [
    path("players/<int:player_id>/record/", api.PlayerRecord.as_view(), name="api_player_record"),
    path("hall/", api.HallOfKings.as_view(), name="api_hall"),
    path("hall/reigns/", api.Reigns.as_view(), name="api_reigns"),
]
