"""Asking "Did you mean José?" before a form adds a "Jose". lookalikes.js asks at the table."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import roster_of
from spoofleague.leagues.text import NAME_LENGTH, split_names


def did_you_mean(
    request: HttpRequest, league: League, boxes: Iterable[str], but: Player | None = None
) -> HttpResponse | None:
    """The question about the first doubtful name in these boxes, if there is one.

    Each answer sends the whole form again: with the player's name in place of the typed one, or
    with the typed one listed as `somebody_new`.
    """
    roster, sent = roster_of(league), request.POST
    for box in boxes:
        names = split_names(sent.get(box, ""), roster.whole_names)
        for typed in names:
            if len(typed) > NAME_LENGTH or typed in sent.getlist("somebody_new"):
                continue
            if players := [player for player in roster.lookalikes(typed) if player != but]:
                context = {
                    "typed": typed,
                    "yeses": [
                        (player, _with_name(sent, box, names, typed, player)) for player in players
                    ],
                    "sent": sent,
                }
                return render(request, "leagues/did_you_mean.html", context)
    return None


def _with_name(
    sent: QueryDict, box: str, names: list[str], typed: str, player: Player
) -> QueryDict:
    corrected = sent.copy()
    corrected[box] = ", ".join(player.name if name == typed else name for name in names)
    return corrected
