from django.urls import path

from games.api import games as games_api
from games.api import players as players_api
from games.views import book, duplicates, log, players

pages = [
    path("log/", log.log, name="log"),
    path("games/", book.games, name="games"),
    path("games/<uuid:game_id>/", book.game, name="game"),
    path("games/<uuid:game_id>/edit/", log.edit, name="edit_game"),
    path("games/<uuid:game_id>/void/", book.void, name="void_game"),
    path("games/<uuid:game_id>/restore/", book.restore, name="restore_game"),
    path("games/<uuid:game_id>/confirm/", book.confirm, name="confirm_game"),
    path("games/<uuid:game_id>/void-copy/", book.count_once, name="void_copy"),
    path("duplicates/", duplicates.duplicates, name="duplicates"),
    path("activity/", book.activity, name="activity"),
    path("players/", players.players, name="players"),
    path("players/<int:player_id>/edit/", players.edit_player, name="edit_player"),
]
routes = [
    path("games/", games_api.Games.as_view(), name="api_games"),
    path("games/<uuid:game_id>/", games_api.OneGame.as_view(), name="api_game"),
    path("games/<uuid:game_id>/restore/", games_api.Restore.as_view(), name="api_restore_game"),
    path("games/<uuid:game_id>/confirm/", games_api.Confirm.as_view(), name="api_confirm_game"),
    path("games/<uuid:game_id>/void-copy/", games_api.VoidCopy.as_view(), name="api_void_copy"),
    path("games/<uuid:game_id>/history/", games_api.History.as_view(), name="api_game_history"),
    path("activity/", games_api.LeagueActivity.as_view(), name="api_activity"),
    path("players/", players_api.Players.as_view(), name="api_players"),
]
