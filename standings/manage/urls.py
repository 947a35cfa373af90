from django.urls import path

from standings.manage import api, views

pages = [
    path("manage/", views.settings_menu, name="settings_menu"),
    path("settings/", views.settings, name="settings"),
    path("settings/delete/", views.delete, name="delete_league"),
    path("webhooks/games/", views.switch_games, name="announce_games"),
    path("players/<int:player_id>/guest/", views.guest, name="guest"),
    path("players/<int:player_id>/regular/", views.regular, name="regular"),
    path("players/<int:player_id>/merge/", views.merge, name="merge_player"),
    path("players/<int:player_id>/forget/", views.forget, name="forget_player"),
]
routes = [
    path("", api.Settings.as_view(), name="api_league"),
    path("players/<int:player_id>/", api.RegularOrGuest.as_view(), name="api_player"),
    path("players/<int:player_id>/merge/", api.Merge.as_view(), name="api_merge_player"),
    path("players/<int:player_id>/forget/", api.Forget.as_view(), name="api_forget_player"),
]
