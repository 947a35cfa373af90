from django.urls import path

from standings.join import views

site = [path("join/<slug:code>/", views.join, name="join")]
pages = [path("you/name/", views.pick_name, name="pick_name")]
