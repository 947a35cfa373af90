from django.urls import path

from standings.tab import api, views

pages = [
    path("tab/", views.tab, name="tab"),
    path("tab/clear/", views.clear, name="clear_tab"),
    path("tab/<uuid:game_id>/paid/", views.mark, {"paid": True}, name="tick_off"),
    path("tab/<uuid:game_id>/owed/", views.mark, {"paid": False}, name="put_back"),
]
routes = [
    path("tab/", api.Tab.as_view(), name="api_tab"),
    path("tab/clear/", api.Clear.as_view(), name="api_clear_tab"),
    path("tab/<uuid:game_id>/paid/", api.Paid.as_view(), name="api_tick_off"),
]
