from importlib import import_module

from django.apps import AppConfig


class AnnouncementsConfig(AppConfig):
    name = "spoofleague.announcements"

    def ready(self) -> None:
        import_module("spoofleague.announcements.outbox")  # for its receiver
