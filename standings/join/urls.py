from django.urls import path

from standings.join import views
from standings.join.back_in.views import back_in, sign_in_requests

site = [
    path("join/<slug:code>/", views.join, name="join"),
    path("join/<slug:code>/as/<int:player_id>/", back_in, name="back_in"),
]
pages = [
    path("you/name/", views.pick_name, name="pick_name"),
    path("requests/", sign_in_requests, name="sign_in_requests"),
]
