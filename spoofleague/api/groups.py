"""The reference's headings, in order, and the routes under each."""

from typing import NamedTuple


class _Group(NamedTuple):
    name: str
    about: str
    routes: list[str]  # the first word of each one's address, after the league's


GROUPS = [
    _Group("Start", "Get a token, and find your league.", ["leagues", "me"]),
    _Group("Players", "The names at the table.", ["players"]),
    _Group("Games", "Log, find, correct and void games.", ["games"]),
    _Group("Standings", "The table for a week, a month, a year or all time.", ["standings"]),
    _Group("Crown", "Each week's worst record is its Spoof King.", ["crown", "crowns", "hall"]),
    _Group("Tokens", "Let a script or a bot in.", ["tokens"]),
    _Group("League", "Its settings, and who changed what.", ["league", "activity"]),
    _Group("Seasons", "Runs of days with a table and honours of their own.", ["seasons"]),
    _Group("Tab", "Forfeits that are still owed.", ["tab"]),
    _Group("Webhooks", "Announcements to Slack, Discord or a script.", ["webhooks"]),
    _Group("Files", "Import old games, and export the league.", ["imports", "export"]),
]


def group_of(word: str) -> str:
    """A route that is in no group gets one of its own, at the end."""
    return next((group.name for group in GROUPS if word in group.routes), word.capitalize())
