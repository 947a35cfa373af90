from django.urls import path

from games.players import api, views

pages = [
    path("players/", views.players, name="players"),
    path("players/<int:player_id>/edit/", views.edit_player, name="edit_player"),
]
routes = [path("players/", api.Players.as_view(), name="api_players")]
