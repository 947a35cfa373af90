from django.urls import path

from standings.exports import api, views

pages = [path("export/", views.export, name="export")]
routes = [
    path("export.csv", api.Csv.as_view(), name="api_export_csv"),
    path("export.xlsx", api.Xlsx.as_view(), name="api_export_xlsx"),
    path("export.json", api.WholeLeague.as_view(), name="api_export_json"),
]
