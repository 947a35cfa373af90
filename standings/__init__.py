"""What a league makes of its games: tables, crowns, records and exports, and its administration."""

import spoofleague  # noqa: F401 (keeps released import paths working)
