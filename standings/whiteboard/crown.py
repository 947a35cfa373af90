"""The king that a crew brings with its whiteboard: a named king, known by the reason."""

from dataclasses import dataclass

from spoofleague.leagues.calendar import WEEK
from spoofleague.leagues.locking import writing
from spoofleague.leagues.models import League, Member, Player
from spoofleague.leagues.roster import roster_of
from spoofleague.refusals import Conflict, refuse
from standings.crowns.deciding import crown_due_weeks
from standings.crowns.overriding import name_king, withdraw_king
from standings.models import Week
from standings.queries import crowned_weeks

# Stored with the week, so other words would lose track of the kings already named.
_REASON = "copied from the whiteboard."


@dataclass(frozen=True)
class CarriedCrown:
    naming: Week | None  # the week whose king the whiteboard named
    decided: Week | None  # a week that has taken the question out of the whiteboard's hands
    king: Player | None  # who wears the crown now


def carried_crown(league: League) -> CarriedCrown:
    naming = league.weeks.filter(named__isnull=False, named_reason=_REASON).order_by("start").last()
    reign = crowned_weeks(league).order_by("start").last()
    if reign is None or reign.king_id is None:
        return CarriedCrown(naming, None, None)
    is_open = reign == naming and reign.verdict is None
    return CarriedCrown(naming, None if is_open else reign, roster_of(league)[reign.king_id])


def carry_crown(league: League, player_id: int | None, by: Member | None) -> None:
    """Name the whiteboard's king, put another in their place, or with None withdraw them."""
    with writing(league):
        if league.out_of_step:
            crown_due_weeks(league)
        crown = carried_crown(league)
        player = roster_of(league)[player_id] if player_id else None
        if crown.decided and player != crown.king:
            raise Conflict(
                "The crown has been decided since you opened this page, so the whiteboard "
                "can't change it. Save again to keep your figures."
            )
        if crown.decided:
            return
        if player and player.guest:
            raise refuse("king", f"{player.name} is a guest, and a guest can't be king.")
        start = league.running_week - WEEK
        if crown.naming:
            # A change of calendar can move the naming into the running week, where it is no king.
            start = min(start, crown.naming.start)
            if player is None or start != crown.naming.start:
                withdraw_king(league, crown.naming.start, by)
        if player:
            name_king(league, start, player.pk, _REASON, by)
