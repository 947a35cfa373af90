"""Taking forfeits off the tab."""

from uuid import UUID

from django.db.models import F

from games.activity import note_activity
from games.correcting import tick_off
from games.models import Action, Game, State
from games.queries import find_game
from spoofleague.leagues.locking import writing
from spoofleague.leagues.models import League, Member
from spoofleague.refusals import Conflict
from standings.rules.counting import Facet
from standings.tallies import tallies_of


def mark_forfeit(league: League, game_id: UUID, by: Member | None, paid: bool) -> Game:
    """Tick a forfeit off, or put it back. Doing either twice changes nothing."""
    with writing(league):
        game = find_game(league, game_id)
        if not league.keeps_tab:
            raise Conflict("This league keeps no tab. An owner can turn it on in the settings.")
        if game.voided:
            raise Conflict("That game was voided, so it is not on the tab.")
        if game.owed is None:
            raise Conflict(
                "That game has no debt: it has no stake, has one winner or was imported."
            )
        return tick_off(league, game_id, by, paid)


def clear_tab(league: League, by: Member | None) -> int:
    """Tick off all that is owed, and return how many forfeits that was."""
    with writing(league):
        owed = league.games.filter(owed=True)
        # Voided games too, or restoring one would bring back a debt from before the clean start.
        owed.filter(state=State.VOIDED).update(owed=False, revision=F("revision") + 1)
        cleared = owed.filter(state=State.LIVE).update(owed=False, revision=F("revision") + 1)
        # No result changes, so there is nothing else for the standings to follow.
        tallies_of(league).filter(facet=Facet.TAB).delete()
        if cleared:
            note_activity(league, Action.CLEARED, by, count=cleared)
    return cleared
