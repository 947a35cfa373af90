from django.urls import path

from games.book import api
from games.book.duplicates.views import duplicates
from games.book.views import games, log

pages = [
    path("log/", log.log, name="log"),
    path("games/", games.games, name="games"),
    path("games/<uuid:game_id>/", games.game, name="game"),
    path("games/<uuid:game_id>/edit/", log.edit, name="edit_game"),
    path("games/<uuid:game_id>/void/", games.void, name="void_game"),
    path("games/<uuid:game_id>/restore/", games.restore, name="restore_game"),
    path("games/<uuid:game_id>/confirm/", games.confirm, name="confirm_game"),
    path("games/<uuid:game_id>/void-copy/", games.count_once, name="void_copy"),
    path("duplicates/", duplicates, name="duplicates"),
]
routes = [
    path("games/", api.Games.as_view(), name="api_games"),
    path("games/<uuid:game_id>/", api.OneGame.as_view(), name="api_game"),
    path("games/<uuid:game_id>/restore/", api.Restore.as_view(), name="api_restore_game"),
    path("games/<uuid:game_id>/confirm/", api.Confirm.as_view(), name="api_confirm_game"),
    path("games/<uuid:game_id>/void-copy/", api.VoidCopy.as_view(), name="api_void_copy"),
]
