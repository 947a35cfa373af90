from django.urls import path

from standings.manage.imports import api, views

pages = [
    path("import/", views.choose_file, name="imports"),
    path("import/<int:import_id>/", views.one_import, name="import"),
    path("import/<int:import_id>/skipped.txt", views.skipped_rows, name="import_skipped"),
    path("import/<int:import_id>/undo/", views.undo, name="undo_import"),
]
routes = [
    path("imports/", api.Imports.as_view(), name="api_imports"),
    path("imports/<int:import_id>/undo/", api.Undo.as_view(), name="api_undo_import"),
]
