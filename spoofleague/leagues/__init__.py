"""Leagues, their calendars, their players, and who may open them."""
