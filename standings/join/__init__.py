"""Who is who: joining a league under a player's name, and picking another.

It is in this app because a crown's history, like the activity log, keeps the name that was worn.
"""
