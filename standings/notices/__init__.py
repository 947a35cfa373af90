"""Notices on phones: turning them on, noticing a new heir, and what each one says."""
