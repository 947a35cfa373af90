from django.urls import path

from standings.notices import api, views

pages = [path("notices/", views.notices, name="notices")]
routes = [path("push/", api.Subscriptions.as_view(), name="api_push")]
