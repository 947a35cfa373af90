from django.urls import path

from standings.home import after_game, api, board, views

site = [path("board/<slug:code>/", board.board, name="board")]
pages = [
    path("", views.home, name="home"),
    path("games/<uuid:game_id>/logged/", after_game.logged, name="logged"),
]
routes = [path("players/<int:player_id>/race/", api.PlayerRace.as_view(), name="api_player_race")]
