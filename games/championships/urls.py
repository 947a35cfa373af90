from django.urls import path

from games.championships import api, views

_ONE = "championships/<int:championship_id>/"

pages = [
    path("championships/", views.championships, name="championships"),
    path("championships/new/", views.start, name="start_championship"),
    path(_ONE, views.championship, name="championship"),
    path(f"{_ONE}tables/<int:table_id>/", views.result, name="table_result"),
    path(f"{_ONE}tables/<int:table_id>/clear/", views.clear, name="clear_result"),
    path(f"{_ONE}entrants/", views.entrants, name="entrants"),
    path(f"{_ONE}entrants/<int:player_id>/withdraw/", views.withdraw, name="withdraw_entrant"),
    path(f"{_ONE}delete/", views.delete, name="delete_championship"),
]
routes = [
    path("championships/", api.Championships.as_view(), name="api_championships"),
    path(_ONE, api.OneChampionship.as_view(), name="api_championship"),
    path(f"{_ONE}tables/<int:table_id>/", api.TableResult.as_view(), name="api_table_result"),
    path(f"{_ONE}entrants/", api.Entrants.as_view(), name="api_entrants"),
    path(f"{_ONE}entrants/<int:player_id>/", api.OneEntrant.as_view(), name="api_entrant"),
]
