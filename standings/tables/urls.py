from django.urls import path

from standings.tables import api, board, views

site = [path("board/<slug:code>/", board.board, name="board")]
pages = [
    path("", views.home, name="home"),
    path("table/", views.leaderboard, name="leaderboard"),
    path("games/<uuid:game_id>/logged/", views.logged, name="logged"),
]
routes = [path("standings/", api.Standings.as_view(), name="api_standings")]
