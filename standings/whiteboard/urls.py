from django.urls import path

from standings.whiteboard import views

pages = [path("whiteboard/", views.whiteboard, name="whiteboard")]
