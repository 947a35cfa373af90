"""The reference's headings, in order.

Each is the first word of its routes' addresses. Generated clients take names from them.
"""

GROUPS = {
    "me": "Find your token's league.",
    "players": "The names at the table.",
    "games": "Log, find, correct and void games.",
    "standings": "Wins and losses for a week, a month, a year or all time.",
    "crown": "The Spoof King, and who is next.",
    "crowns": "Each week's king.",
    "tokens": "Let a script or a bot in.",
    "leagues": "Create a league, and change its settings.",
    "activity": "Who changed what.",
    "hall": "Records, and every reign.",
    "seasons": "Runs of days with standings and honours of their own.",
    "championships": "Knock-out nights, which stand apart from the league's games.",
    "tab": "Forfeits that are still owed.",
    "webhooks": "Announcements to Slack, Discord or a script.",
    "push": "Notices on a phone, by Web Push.",
    "imports": "Bring in old games.",
    "export": "Take the games, or the whole league.",
}
