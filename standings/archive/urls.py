from django.urls import path

from standings.archive import api

routes = [path("export.json", api.WholeLeague.as_view(), name="api_export_json")]
