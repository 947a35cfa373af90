from django.urls import path

from standings.crowns import api, views

pages = [
    path("kings/<day:day>/", views.week, name="week"),
    path("kings/<day:day>/withdraw/", views.withdraw, name="withdraw_king"),
]
routes = [
    path("crown/", api.Throne.as_view(), name="api_crown"),
    path("crowns/", api.Crowns.as_view(), name="api_crowns"),
    path("crowns/<day:day>/", api.OneWeek.as_view(), name="api_week"),
]
