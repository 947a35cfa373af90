from datetime import date

from django.urls import path, register_converter

from standings.api import crowns as crowns_api
from standings.api import owner as owner_api
from standings.views import board, crowns, home, owner


class DayConverter:
    regex = "(?:19|2[0-9])[0-9]{2}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(DayConverter, "day")

site = [path("board/<slug:code>/", board.board, name="board")]
pages = [
    path("", home.home, name="home"),
    path("table/", home.leaderboard, name="leaderboard"),
    path("games/<uuid:game_id>/logged/", home.logged, name="logged"),
    path("kings/", crowns.kings, name="kings"),
    path("kings/<day:day>/", crowns.week, name="week"),
    path("kings/<day:day>/withdraw/", crowns.withdraw, name="withdraw_king"),
    path("settings/", owner.settings, name="settings"),
    path("settings/delete/", owner.delete, name="delete_league"),
    path("players/<int:player_id>/merge/", owner.merge, name="merge_player"),
    path("players/<int:player_id>/forget/", owner.forget, name="forget_player"),
]
routes = [
    path("", owner_api.Settings.as_view(), name="api_league"),
    path("standings/", crowns_api.Standings.as_view(), name="api_standings"),
    path("crown/", crowns_api.Throne.as_view(), name="api_crown"),
    path("crowns/", crowns_api.Crowns.as_view(), name="api_crowns"),
    path("crowns/<day:day>/", crowns_api.OneWeek.as_view(), name="api_week"),
    path("players/<int:player_id>/merge/", owner_api.Merge.as_view(), name="api_merge_player"),
    path("players/<int:player_id>/forget/", owner_api.Forget.as_view(), name="api_forget_player"),
]
