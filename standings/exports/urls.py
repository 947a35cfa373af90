from django.urls import path

from standings.exports import api, views
from standings.exports.restores.api import Restores
from standings.exports.restores.views import choose_file, restored, restoring

site = [
    path("restore/", choose_file, name="restore_league"),
    path("restore/<int:restore_id>/", restoring, name="restoring"),
    path("api/v1/restores/", Restores.as_view(), name="api_restores"),
]
pages = [
    path("export/", views.export, name="export"),
    path("restored/", restored, name="restored"),
]
routes = [
    path("export.csv", api.Csv.as_view(), name="api_export_csv"),
    path("export.xlsx", api.Xlsx.as_view(), name="api_export_xlsx"),
    path("export.json", api.WholeLeague.as_view(), name="api_export_json"),
]
