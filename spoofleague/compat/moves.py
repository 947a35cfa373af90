"""Where each released module and name is now."""

EMPTIED_PACKAGES = {"standings.api", "standings.views"}

MODULES = {
    "games.importing.inserting": "spoofleague.compat.inserting",
    "games.importing.readers.row_per_game": "spoofleague.compat.layouts",
    "games.importing.readers.row_per_player": "spoofleague.compat.layouts",
    "games.templatetags.play": "spoofleague.compat.templatetags.play",
    "spoofleague.rows": "spoofleague.compat.rows",
    "standings.announcing": "standings.crowns.announcing",
    "standings.api.crowns": "standings.crowns.api",
    "standings.api.owner": "standings.administration.api",
    "standings.api.serializers": "standings.tables.api",
    "standings.caching": "standings.tables.caching",
    "standings.crowning": "standings.rules.king",
    "standings.erasing": "standings.administration.forgetting",
    "standings.forms": "standings.administration.forms",
    "standings.naming": "standings.crowns.overriding",
    "standings.periods": "standings.rules.periods",
    "standings.previews": "standings.administration.previews",
    "standings.ranking": "standings.rules.ranking",
    "standings.recutting": "standings.administration.league_settings",
    "standings.scrubbing": "standings.administration.scrubbing",
    "standings.seasons.honours": "standings.rules.honours",
    "standings.settling": "standings.crowns.deciding",
    "standings.signals": "standings.crowns.signals",
    "standings.stories": "standings.records",
    "standings.stories.api": "standings.records.api",
    "standings.stories.career": "standings.records.career",
    "standings.stories.charts": "standings.records.charts",
    "standings.stories.hall": "standings.records.hall",
    "standings.stories.luck": "standings.records.luck",
    "standings.stories.profile": "standings.records.profile",
    "standings.stories.reigns": "standings.records.reigns",
    "standings.stories.serializers": "standings.records.serializers",
    "standings.stories.urls": "standings.records.urls",
    "standings.stories.views": "standings.records.views",
    "standings.tab.wording": "spoofleague.compat.articles",
    "standings.templatetags": "spoofleague.compat.templatetags",
    "standings.templatetags.table": "spoofleague.compat.templatetags.table",
    "standings.urls": "spoofleague.compat.standings_urls",
    "standings.views.board": "standings.tables.board",
    "standings.views.crowns": "standings.crowns.views",
    "standings.views.home": "standings.tables.views",
    "standings.views.owner": "standings.administration.views",
}

# Names that left their module, or were renamed, under the module's released path.
NAMES = {
    "games.api.games": {
        "GameView": "spoofleague.compat.views:GameView",
    },
    "games.api.serializers": {
        "PlayerSerializer": "games.api.players:PlayerSerializer",
        "present_activity": "spoofleague.compat.replies:present_activity",
        "present_game": "spoofleague.compat.replies:present_game",
        "present_player": "games.api.players:present_player",
    },
    "games.importing.clearing": {
        "give_way": "spoofleague.leagues.locking:give_way",
    },
    "games.importing.readers.columns": {
        "SAMPLE": "games.importing.readers.table:SAMPLE",
        "TITLE_ROWS": "games.importing.readers.table:TITLE_ROWS",
        "find_table": "games.importing.readers.table:find_table",
    },
    "games.importing.readers.decoding": {
        "OTHER_FILES": "games.importing.readers.files:OTHER_FILES",
    },
    "games.play.rules": {
        "MOST_COINS": "spoofleague.leagues.house_rules:MAX_COINS",
    },
    "games.players": {
        "TheyMet": "standings.administration.merging:TheyMet",
        "merge_players": "standings.administration.merging:merge_players",
    },
    "games.queries": {
        "history_of": "spoofleague.compat.whole_book:history_of",
    },
    "games.results": {
        "Change": "standings.rules.counting:Change",
        "Facet": "standings.rules.counting:Facet",
        "PAR_UNIT": "standings.rules.counting:PAR_UNIT",
        "Slice": "standings.rules.counting:Slice",
    },
    "games.signals": {
        "results_changed": "spoofleague.compat.signals:results_changed",
    },
    "games.tasks": {
        "clear_stale_imports": "spoofleague.compat.tasks:clear_stale_imports",
    },
    "spoofleague.announcements.outbox": {
        "PEOPLES_WORDS": "spoofleague.leagues.text:PEOPLES_WORDS",
    },
    "spoofleague.announcements.sending": {
        "THREADS_A_LANE": "spoofleague.announcements.lanes:THREADS_A_LANE",
    },
    "spoofleague.api.base": {
        "LeagueView": "spoofleague.compat.views:LeagueView",
    },
    "spoofleague.leagues.serializers": {
        "named": "spoofleague.compat.replies:named",
    },
    "spoofleague.refusals": {
        "blaming": "spoofleague.refusals:as_field_error",
    },
    "standings.announcing": {
        "switch_games": "standings.administration.views:switch_games",
    },
    "standings.api.crowns": {
        "Standings": "standings.tables.api:Standings",
    },
    "standings.api.serializers": {
        "ChangedLeagueSerializer": "standings.administration.api:ChangedLeagueSerializer",
        "CrownMoveSerializer": "standings.administration.api:CrownMoveSerializer",
        "CrownSerializer": "standings.crowns.api:CrownSerializer",
        "DecisionSerializer": "standings.crowns.api:DecisionSerializer",
        "MergeSerializer": "standings.administration.api:MergeSerializer",
        "MergedSerializer": "standings.administration.api:MergedSerializer",
        "NamedKingSerializer": "standings.crowns.api:NamedKingSerializer",
        "ThroneSerializer": "standings.crowns.api:ThroneSerializer",
        "WeekSerializer": "standings.crowns.api:WeekSerializer",
        "present_crown": "spoofleague.compat.replies:present_crown",
        "present_moves": "spoofleague.compat.replies:present_moves",
        "present_record": "spoofleague.compat.replies:present_record",
        "present_table": "spoofleague.compat.replies:present_table",
    },
    "standings.caching": {
        "remembered": "standings.tables.caching:cached",
    },
    "standings.card.picture": {
        "RAY": "standings.card.painting:RAY",
        "RUBY": "standings.card.painting:RUBY",
        "SHADE": "standings.card.painting:SHADE",
    },
    "standings.erasing": {
        "delete_league": "standings.administration.deleting:delete_league",
    },
    "standings.forms": {
        "DAY_RANGE": "standings.tables.forms:DAY_RANGE",
        "NameKingForm": "standings.crowns.views:NameKingForm",
        "PeriodForm": "standings.tables.forms:PeriodForm",
        "period_asked_for": "standings.tables.forms:period_asked_for",
    },
    "standings.previews": {
        "preview": "spoofleague.compat.whole_book:preview",
    },
    "standings.recutting": {
        "week_overlapping": "standings.rules.weeks:week_overlapping",
    },
    "standings.seasons.api": {
        "present_season": "spoofleague.compat.replies:present_season",
    },
    "standings.settling": {
        "follow_merge": "spoofleague.compat.whole_book:follow_merge",
        "follow_results": "spoofleague.compat.signals:follow_results",
        "latest_losses": "standings.queries:latest_losses",
        "rebuild_standings": "standings.recounting:rebuild_standings",
    },
    "standings.stories.serializers": {
        "PlayerById": "spoofleague.compat.replies:PlayerById",
    },
    "standings.tallies": {
        "fold": "spoofleague.compat.whole_book:fold",
    },
    "standings.urls": {
        "DayConverter": "standings.apps:DayConverter",
    },
    "standings.views.crowns": {
        "kings": "standings.records.views:hall",
    },
    "standings.views.home": {
        "home": "standings.tables.home:home",
        "logged": "standings.tables.moment:logged",
        "scoreboard": "standings.tables.board:scoreboard",
    },
}
