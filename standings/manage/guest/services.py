"""Making a guest a regular, and correcting who has been a guest."""

from collections.abc import Callable
from copy import copy

from games.activity.services import note_activity
from games.models import Action
from games.players.services import find_player
from spoofleague.db.snapshots import snapshot
from spoofleague.leagues.locks import reload, writing
from spoofleague.leagues.models import League, Member, Player
from spoofleague.leagues.roster import roster_changed
from standings.manage.previews import CrownMove, crown_moves
from standings.tallies.forecasts import forecast
from standings.tallies.recounts import again_if_overtaken, recounting


def make_regular(league: League, player_id: int, by: Member | None = None) -> None:
    """They count as one from the running week. Finished weeks stand."""
    with writing(league):
        player = find_player(league, player_id)
        if player.guest:
            regular = corrected(player, guest=False)
            regular.regular_since = league.today
            _save(league, regular, by)


def corrected(player: Player, guest: bool) -> Player:
    """A copy of a player who has always been a guest, or who never has."""
    changed = copy(player)
    changed.guest, changed.regular_since = guest, None
    return changed


def preview_guest(league: League, player_id: int, guest: bool) -> list[CrownMove]:
    with snapshot():
        reload(league)
        player = corrected(find_player(league, player_id), guest)
        return crown_moves(league, forecast(league, changed=player))


@again_if_overtaken
def correct_guest(
    league: League,
    player_id: int,
    guest: bool,
    by: Member | None = None,
    along_with: Callable[[], None] = lambda: None,
) -> None:
    """Say that a player has always been a guest, or never has, and decide their weeks again.

    `along_with` is a short write that is saved with this one, or not at all.
    """

    def is_done() -> bool:
        player = find_player(league, player_id)
        return player.guest == guest and player.regular_since is None

    reload(league)
    if is_done():
        along_with()
        return
    expected = forecast(league, changed=corrected(find_player(league, player_id), guest))
    with recounting(league, expected) as recount, writing(league):
        along_with()
        if is_done():
            return
        with recount.switching(Action.GUEST, by):
            player = corrected(find_player(league, player_id), guest)
            _save(league, player, by)
            if guest:  # a guest is never king, even by an owner's choice
                selves = [player, *player.aliases.all()]
                league.weeks.filter(named__in=selves).update(named=None, named_reason="")
                league.weeks.filter(copied__in=selves).update(copied=None)


def _save(league: League, player: Player, by: Member | None) -> None:
    player.save(update_fields=["guest", "regular_since"])
    roster_changed(league)
    change = "guest" if player.guest else "regular" if player.regular_since else "never_a_guest"
    note_activity(league, Action.GUEST, by, player=player.pk, changed=[change])
