"""Names that are typed at the table, with or without the guest tick, then undone or merged."""

from dataclasses import replace
from uuid import UUID

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.model import choices
from tests.model.choices import GAME, PLACE, one_of, pick
from tests.model.game_steps import GameSteps, result_of
from tests.model.machine import count
from tests.model.naive_league import Player
from tests.model.naive_rules import Game
from tests.model.owner_steps import OwnerSteps

UNDO = one_of("after it", "before it arrives", None, None)


class NewcomerSteps(GameSteps, OwnerSteps):
    @rule(
        name=one_of(*choices.NEWCOMERS),
        game=GAME,
        tick=st.booleans(),
        decides=st.booleans(),
        undo=UNDO,
    )
    def seat_a_newcomer(self, name, game, tick, decides, undo):
        """They may have come before, and still be here, or have been dropped or merged."""
        self.type_a_name(name, self.game(**game), tick, decides, undo)

    @rule(place=PLACE, game=GAME, decides=st.booleans(), undo=UNDO)
    def tick_a_player_as_a_guest(self, place, game, decides, undo):
        name = pick(self.league.players.values(), place).name
        self.type_a_name(name, self.game(**game), True, decides, undo)

    @precondition(lambda self: self.league.live_games)
    @rule(place=PLACE, seat=PLACE, tick=st.booleans(), keep_the_new_name=st.booleans())
    def log_it_again_under_another_name_and_merge(self, place, seat, tick, keep_the_new_name):
        league = self.league
        game = pick(league.live_games, place)
        player, name = pick(sorted(game.players), seat), f"Double {self.site.changes}"
        again = Game(
            game.players - {player}, game.decided, game.at.replace(microsecond=0), game.prize
        )
        self.type_a_name(name, again, tick, decides=game.decided == player, undo=None)
        self.the_site_agrees()
        double = league.known_as(name)
        self.merge(*((player, double) if keep_the_new_name else (double, player)))

    def type_a_name(self, name, game, tick, decides, undo):
        league, known = self.league, self.league.known_as(name)
        others = game.players - {known}
        decided = -1 if decides or game.decided == known else game.decided
        body = result_of(replace(game, players=others | {-1}, decided=decided))
        body |= {"id": str(UUID(int=self.site.changes)), "played_at": game.at.isoformat()}
        body |= {"newcomers": [name], "guests": [name] * tick}
        first = body | {"undo": True} if undo == "before it arrives" else body
        said = self.site.send("post", "games/", first, "member")

        [player] = {seated["id"] for seated in said["players"]} - others
        stays_regular = False
        if known:
            assert player == known
            stays_regular = tick and player not in league.guests
            stays_regular = stays_regular and not league.guest_tick_holds_for(player)
            count("guest ticks of a known name", tick)
            count("guest ticks that do not hold", stays_regular)
        else:
            count("dropped names typed again", league.dropped.pop(player, None))
            league.players[player] = Player(name, goes_with_their_games=True)
        assert bool(said.get("notices")) == stays_regular
        if tick and not stays_regular:
            league.make_guest(player)
        game.players, game.decided = others | {player}, player if decided == -1 else decided
        game.voided = undo == "before it arrives"
        self.add(game, said, "member")

        if undo:
            second = body | {"undo": True} if first is body else body
            assert self.site.send("post", "games/", second, "member")["voided"]
            game.voided = True
            league.drop_idle_newcomers(game.players)
            count("newcomers undone", player in league.dropped)
