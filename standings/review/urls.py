from django.urls import URLPattern, path

from standings.review import api, views


def _with_cards(address: str, name: str) -> list[URLPattern]:
    return [
        path(address, views.review, name=name),
        path(f"{address}<slug:card>/", views.share_card, name=f"{name}_card"),
        path(f"{address}<slug:card>.png", views.card_picture, name=f"{name}_picture"),
    ]


_YEAR, _SEASON = "review/<int:year>/", "seasons/<int:season_id>/review/"
_PLAYER = "players/<int:player_id>/"

pages = [
    *_with_cards(_YEAR, "review"),
    *_with_cards(_YEAR + _PLAYER, "player_review"),
    *_with_cards(_SEASON, "season_review"),
    *_with_cards(_SEASON + _PLAYER, "player_season_review"),
]
routes = [path(_YEAR, api.YearInReview.as_view(), name="api_review")]
