from django.urls import path

from games.activity import api, views

pages = [path("activity/", views.activity, name="activity")]
routes = [
    path("games/<uuid:game_id>/history/", api.History.as_view(), name="api_game_history"),
    path("activity/", api.LeagueActivity.as_view(), name="api_activity"),
]
