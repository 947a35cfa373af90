from django.urls import path

from standings.manage import api, views
from standings.manage.forget.api import Forget
from standings.manage.forget.views import forget
from standings.manage.guest.api import OnePlayerWithGuestChange
from standings.manage.guest.views import guest, regular
from standings.manage.merge.api import Merge
from standings.manage.merge.views import merge

pages = [
    path("manage/", views.settings_menu, name="settings_menu"),
    path("settings/", views.settings, name="settings"),
    path("settings/delete/", views.delete, name="delete_league"),
    path("webhooks/games/", views.switch_games, name="announce_games"),
    path("players/<int:player_id>/guest/", guest, name="guest"),
    path("players/<int:player_id>/regular/", regular, name="regular"),
    path("players/<int:player_id>/merge/", merge, name="merge_player"),
    path("players/<int:player_id>/forget/", forget, name="forget_player"),
]
routes = [
    path("", api.Settings.as_view(), name="api_league"),
    path("players/<int:player_id>/", OnePlayerWithGuestChange.as_view(), name="api_player"),
    path("players/<int:player_id>/merge/", Merge.as_view(), name="api_merge_player"),
    path("players/<int:player_id>/forget/", Forget.as_view(), name="api_forget_player"),
]
