from django.urls import path

from standings.card import views

site = [path("board/<slug:code>/card.png", views.board_card, name="board_card")]
pages = [
    path("coronation/", views.coronation, name="coronation"),
    path("coronation/<day:day>/", views.coronation, name="coronation"),
    path("kings/<day:day>/card.png", views.card, name="card"),
]
routes = [path("crowns/<day:day>/card.png", views.CardRoute.as_view(), name="api_card")]
