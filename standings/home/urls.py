from django.urls import path

from standings.home import after_game, board, views

site = [path("board/<slug:code>/", board.board, name="board")]
pages = [
    path("", views.home, name="home"),
    path("games/<uuid:game_id>/logged/", after_game.logged, name="logged"),
]
