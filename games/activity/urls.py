from django.urls import path

from games.activity import api, views

pages = [path("activity/", views.activity, name="activity")]
routes = [path("activity/", api.LeagueActivity.as_view(), name="api_activity")]
