from django.urls import path

from standings.tables import api, board, home, moment, views

site = [path("board/<slug:code>/", board.board, name="board")]
pages = [
    path("", home.home, name="home"),
    path("table/", views.leaderboard, name="leaderboard"),
    path("games/<uuid:game_id>/logged/", moment.logged, name="logged"),
]
routes = [
    path("standings/", api.Standings.as_view(), name="api_standings"),
    path("players/<int:player_id>/race/", api.PlayerRace.as_view(), name="api_player_race"),
]
