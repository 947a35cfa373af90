"""The rules of a league, as plain functions: periods, ranking, the choice of king, honours.

Nothing here imports Django or reads the database.
"""
