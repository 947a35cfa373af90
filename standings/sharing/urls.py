from django.urls import path

from standings.sharing import api, views

_NIGHT = "championships/<int:championship_id>/"

site = [path("board/<slug:code>/card.png", views.board_card, name="board_card")]
pages = [
    path("days/<day:day>/", views.day_results, name="day"),
    path("days/<day:day>/share/", views.share_day, name="share_day"),
    path("days/<day:day>/results.png", views.day_picture, name="day_picture"),
    path("table/share/", views.share_leaderboard, name="share_leaderboard"),
    path("table/leaderboard.png", views.leaderboard_picture, name="leaderboard_picture"),
    path("coronation/", views.coronation, name="coronation"),
    path("coronation/<day:day>/", views.coronation, name="coronation"),
    path("kings/<day:day>/card.png", views.card, name="card"),
    path(f"{_NIGHT}champion/", views.share_trophy, name="share_champion"),
    path(f"{_NIGHT}champion.png", views.trophy_card, name="champion_card"),
    path(f"{_NIGHT}spoon/", views.share_trophy, {"is_spoon": True}, name="share_spoon"),
    path(f"{_NIGHT}spoon.png", views.trophy_card, {"is_spoon": True}, name="spoon_card"),
]
routes = [
    path("crowns/<day:day>/card.png", api.CardRoute.as_view(), name="api_card"),
    path(f"{_NIGHT}champion.png", api.ChampionCardRoute.as_view(), name="api_champion_card"),
    path(f"{_NIGHT}spoon.png", api.SpoonCardRoute.as_view(), name="api_spoon_card"),
]
