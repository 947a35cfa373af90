"""Notices on phones, by Web Push."""
