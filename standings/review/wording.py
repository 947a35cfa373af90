"""A card in words, for its page, its picture and its post alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from django.template.defaultfilters import floatformat
from django.utils.formats import date_format
from django.utils.text import Truncator, get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from standings.review.cards import Card, Feat, Kind
from standings.review.occasions import Occasion

MOST_NAMED = 6  # any more are counted
_LONGEST_STAKE = 40
Quote = Callable[[str], str]


def isolated(words: str) -> str:
    """What somebody typed runs in its own direction. review.typ finds it by these marks."""
    return f"\N{FIRST STRONG ISOLATE}{words}\N{POP DIRECTIONAL ISOLATE}"


def heading_of(occasion: Occasion, quote: Quote = isolated) -> str:
    name = quote(occasion.name) if occasion.season_id else occasion.name
    heading = _("%(period)s so far") if occasion.so_far else _("%(period)s in review")
    return heading % {"period": name}


@dataclass(frozen=True)
class Wording:
    card: Card
    names: Mapping[int, str]
    crowns: int  # all of the period's
    of_league: bool
    quote: Quote = isolated  # for whatever people typed

    @property
    def title(self) -> str:
        return {
            Kind.CROWNS: _("Crown collector"),
            Kind.SPARED: _("Not my hat"),
            Kind.REIGN: _("Chained to the throne"),
            Kind.NEMESIS: _("The black cat"),
            Kind.ESCAPE: _("By a whisker"),
            Kind.ERRANDS: _("Free delivery"),
            Kind.LOSING_STREAK: _("When it rains"),
            Kind.WINNING_STREAK: _("Check those sleeves"),
        }[self.card.kind]

    @property
    def label(self) -> str:
        """What the card measures, plainly."""
        return {
            Kind.CROWNS: _("Most crowns") if self.of_league else _("Crowns"),
            Kind.SPARED: _("No crowns"),
            Kind.REIGN: _("Longest time as king"),
            Kind.NEMESIS: _("Brings bad luck"),
            Kind.ESCAPE: _("Narrowest escape"),
            Kind.ERRANDS: _("Most errands") if self.of_league else _("Errands"),
            Kind.LOSING_STREAK: _("Longest losing streak"),
            Kind.WINNING_STREAK: _("Longest winning streak"),
        }[self.card.kind]

    @property
    def unit(self) -> str:
        """What stands beside the big figure."""
        n = self.card.figure
        if len(self.card.players) > 1 and self.card.kind == Kind.CROWNS:
            return ngettext("crown each", "crowns each", n)
        if len(self.card.players) > 1 and self.card.kind == Kind.ERRANDS:
            return ngettext("errand each", "errands each", n)
        return {
            Kind.CROWNS: ngettext("crown", "crowns", n),
            Kind.SPARED: ngettext("crown dodged", "crowns dodged", n),
            Kind.REIGN: ngettext("week in a row", "weeks in a row", n),
            Kind.NEMESIS: ngettext("loss witnessed", "losses witnessed", n),
            Kind.ESCAPE: ngettext("loss, and no crown", "losses, and no crown", n),
            Kind.ERRANDS: ngettext("errand run", "errands run", n),
            Kind.LOSING_STREAK: ngettext("loss in a row", "losses in a row", n),
            Kind.WINNING_STREAK: ngettext("win in a row", "wins in a row", n),
        }[self.card.kind]

    @property
    def who(self) -> str:
        return self._listed(self.card.stars)

    @property
    def line(self) -> str:
        kind, feat, ties = self.card.kind, self.card.feats[0], len(self.card.feats)
        if kind == Kind.CROWNS:
            return ngettext(
                "The league handed out %(count)d crown. Nobody wanted it.",
                "The league handed out %(count)d crowns. Nobody wanted one.",
                self.crowns,
            ) % {"count": self.crowns}
        if kind == Kind.SPARED:
            return _("Turned up, played, and let somebody else be king. Every time.")
        if kind == Kind.NEMESIS:
            return self._nemesis(feat)
        if kind == Kind.ERRANDS:
            return self._errands(feat)
        if ties > 1:
            return _repeated(feat, ties)
        return self._escape(feat) if kind == Kind.ESCAPE else _run(feat)

    def _listed(self, players: Sequence[int]) -> str:
        if (count := len(players)) > MOST_NAMED:
            return ngettext("%(count)d player", "%(count)d players", count) % {"count": count}
        return get_text_list([self.quote(self.names[pk]) for pk in players], _("and"))

    def _nemesis(self, feat: Feat) -> str:
        if len(self.card.players) > 1:
            line = _("Equally cursed: %(player)s. Chance would give each %(par)s.")
        elif len(self.card.rivals) > 1:
            line = _(
                "%(player)s lost %(lost)d with each of them at the table. "
                "Chance would give %(par)s."
            )
        else:
            line = _(
                "%(player)s lost %(lost)d of %(played)d with %(rival)s at the table. "
                "Chance would give %(par)s."
            )
        return line % {
            "player": self._listed(self.card.players),
            "rival": self.who,
            "lost": feat.figure,
            "played": feat.played,
            "par": floatformat(float(feat.par or 0), "-1"),
        }

    def _errands(self, feat: Feat) -> str:
        if len(self.card.feats) > 1 or len(feat.orders) != 1:
            return _("Lost the game, got the job. The table says thank you.")
        order = feat.orders[0]
        stake = self.quote(Truncator(order.stake).chars(_LONGEST_STAKE))
        line = _("Top order: %(stake)s (×%(count)d). The table says thank you.")
        return line % {"count": order.times, "stake": stake}

    def _escape(self, feat: Feat) -> str:
        if feat.level:
            line = _(
                "Lost %(lost)d of %(played)d in the week of %(day)s, and tied with "
                "%(king)s for the crown. Saved by a tie-break."
            )
        else:
            line = _(
                "Lost %(lost)d of %(played)d in the week of %(day)s. "
                "Losing one more of those would have saved %(king)s."
            )
        king, day = self._listed(self.card.rivals), _day(feat.start)
        return line % {"lost": feat.figure, "played": feat.played, "day": day, "king": king}


def _repeated(feat: Feat, times: int) -> str:
    if feat.kind == Kind.ESCAPE and feat.level:
        line = ngettext(
            "A week as bad as the king's, saved by a tie-break. It happened %(count)d time.",
            "A week as bad as the king's, saved by a tie-break. It happened %(count)d times.",
            times,
        )
    elif feat.kind == Kind.ESCAPE:
        line = ngettext(
            "A week that ended one loss short of the crown. It happened %(count)d time.",
            "A week that ended one loss short of the crown. It happened %(count)d times.",
            times,
        )
    elif feat.kind == Kind.WINNING_STREAK:
        line = ngettext(
            "It happened %(count)d time. The table has questions.",
            "It happened %(count)d times. The table has questions.",
            times,
        )
    else:
        line = ngettext(
            "It happened %(count)d time. Nobody learned a thing.",
            "It happened %(count)d times. Nobody learned a thing.",
            times,
        )
    return line % {"count": times}


def _run(feat: Feat) -> str:
    one_day = feat.start == feat.end
    if feat.kind == Kind.REIGN:
        line = _("From %(start)s to %(end)s, nobody else got a turn.")
    elif feat.kind == Kind.LOSING_STREAK and one_day:
        line = _("All on %(start)s. Going home was an option.")
    elif feat.kind == Kind.LOSING_STREAK:
        line = _("It began on %(start)s and dragged on to %(end)s. Practice did not help.")
    elif one_day:
        line = _("All on %(start)s. The table has questions.")
    else:
        line = _("It began on %(start)s and ran to %(end)s. The table has questions.")
    return line % {"start": _day(feat.start), "end": _day(feat.end)}


def _day(day: date | None) -> str:
    return date_format(day, "j\N{NO-BREAK SPACE}M") if day else ""
