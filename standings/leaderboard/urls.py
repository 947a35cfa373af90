from django.urls import path

from standings.leaderboard import api, views

pages = [path("table/", views.leaderboard, name="leaderboard")]
routes = [path("standings/", api.Standings.as_view(), name="api_standings")]
