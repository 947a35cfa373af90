from django.urls import path

from standings.seasons import api, views

pages = [
    path("seasons/", views.seasons, name="seasons"),
    path("seasons/<int:season_id>/", views.season, name="season"),
    path("seasons/<int:season_id>/remove/", views.remove, name="remove_season"),
]
routes = [
    path("seasons/", api.Seasons.as_view(), name="api_seasons"),
    path("seasons/<int:season_id>/", api.OneSeason.as_view(), name="api_season"),
]
