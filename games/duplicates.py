"""One game logged from two phones: where the copies stand, and counting the game once."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from games.correcting import confirm_rematch, void_game
from games.models import Game
from games.queries import find_game
from games.recording import look_alikes
from spoofleague.leagues.locking import writing
from spoofleague.leagues.models import League, Member
from spoofleague.refusals import Conflict

# A table can repeat a result. A look-alike this far from the nearest one is such a rematch.
_SAME_MOMENT = timedelta(minutes=2)


@dataclass(frozen=True)
class Copies:
    """A game, and what other members logged that looks like it."""

    game: Game
    # The pair that nobody has settled. Either phone acts on `flagged`, so it is settled once.
    flagged: Game | None
    unsettled: Game | None  # the one of that pair which is not `game`
    counted: Game | None
    voided: Game | None

    @property
    def none_left(self) -> bool:
        """Whether the game was logged more than once, and every copy is now voided."""
        return self.game.voided and self.counted is None and self.voided is not None

    @property
    def sentence(self) -> str:
        """What counts, once the copies are settled."""
        if not self.game.voided and self.counted:
            return "A rematch: both games count."
        if not self.game.voided:
            return "The other copy was voided or corrected, so this one stays. It counts once."
        if self.counted:
            return "This copy is voided, so the game counts once. If it was a rematch, restore it."
        return "No copy of this game counts. If it was played, restore it."


def copies_of(game: Game) -> Copies:
    alike = look_alikes(game)
    theirs = [other for other in alike if other.logged_by_id != game.logged_by_id]
    close = [other for other in theirs if abs(other.played_at - theirs[0].played_at) < _SAME_MOMENT]
    # Whoever undid this game may have logged it again since.
    again = [other for other in alike if close and other not in theirs and other.pk > game.pk]
    repeat = next((other for other in theirs if other.duplicate_of_id == game.pk), None)
    return Copies(
        game,
        flagged=game if game.duplicate_of_id else repeat,
        unsettled=game.duplicate_of or repeat,
        counted=next((other for other in close + again if not other.voided), None),
        voided=next((other for other in close if other.voided), None),
    )


def _original_of(league: League, game_id: UUID) -> Game:
    """Call it inside `writing`. It refuses an answer that comes too late."""
    game = find_game(league, game_id)
    if game.duplicate_of is None:
        raise Conflict(f"This was already settled. {copies_of(game).sentence}")
    return game.duplicate_of


def void_copy(league: League, game_id: UUID, by: Member | None = None) -> Game:
    """Void a possible duplicate and return the game that it repeats. The last copy never goes."""
    with writing(league):
        original = _original_of(league, game_id)
        void_game(league, game_id, by)
    return original


def count_both(league: League, game_id: UUID, by: Member | None = None) -> None:
    with writing(league):
        _original_of(league, game_id)
        confirm_rematch(league, game_id, by)
