"""Asking "Did you mean José?" before a form adds a "Jose". lookalikes.js asks at the table."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from spoofleague.leagues.models import League, Player
from spoofleague.leagues.roster import Roster, roster_of
from spoofleague.leagues.text import NAME_LENGTH, likeness, name_key, split_names


def did_you_mean(
    request: HttpRequest, league: League | None, boxes: Iterable[str], but: Player | None = None
) -> HttpResponse | None:
    """The question about the first doubtful name in these boxes, if there is one.

    Each answer sends the whole form again: with the name that was meant in place of the typed one,
    or with the typed one listed as `somebody_new`. The start page has no league yet.
    """
    roster, sent = roster_of(league) if league else Roster([]), request.POST
    for box in boxes:
        names = split_names(sent.get(box, ""), roster.whole_names)
        earlier: dict[str, str] = {}
        for typed in names:
            if len(typed) > NAME_LENGTH or typed in sent.getlist("somebody_new"):
                continue
            alike = [player.name for player in roster.lookalikes(typed) if player != but]
            first = earlier.setdefault(likeness(typed), typed)
            if not alike and not roster.named(typed) and name_key(first) != name_key(typed):
                alike = [first]
            if alike:
                context = {
                    "typed": typed,
                    "yeses": [(name, _with_name(sent, box, names, typed, name)) for name in alike],
                    "sent": sent,
                    "renamed": but,
                }
                return render(request, "leagues/did_you_mean.html", context)
    return None


def _with_name(sent: QueryDict, box: str, names: list[str], typed: str, meant: str) -> QueryDict:
    corrected = sent.copy()
    corrected[box] = ", ".join(dict.fromkeys(meant if name == typed else name for name in names))
    return corrected
