"""The names that are typed at the table, and come into the league with a game."""

from dataclasses import replace

from games.drafts import GameDraft, renumbered
from games.results import MAX_SEATS
from spoofleague.leagues.models import League, Member
from spoofleague.leagues.roster import add_players, roster_of
from spoofleague.leagues.text import name_key
from spoofleague.refusals import refuse


def seat_newcomers(league: League, draft: GameDraft, by: Member | None) -> GameDraft:
    """Add the draft's newcomers to the league. One whose name is already there is that player."""
    if len(draft.newcomers) > MAX_SEATS:
        raise refuse("newcomers", f"A game has at most {MAX_SEATS} players.")
    guests = {name_key(name) for name in draft.guests}
    if not guests <= {name_key(name) for name in draft.newcomers}:
        raise refuse("guests", "Each guest must be one of the names in newcomers.")
    ids = {}
    for number, name in enumerate(draft.newcomers, start=1):
        if -number in draft.players:
            player = roster_of(league).known_as(name)
            if player is None:
                [player] = add_players(league, [name], "newcomers", name_key(name) in guests)
            ids[-number] = player.pk
    return replace(draft, **renumbered(vars(draft), lambda p: ids.get(p, p))) if ids else draft
