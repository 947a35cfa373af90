from django.urls import path

from games.play import views

pages = [
    path("referee/", views.referee, name="referee"),
    path("how-to-play/", views.how_to_play, name="how_to_play"),
]
