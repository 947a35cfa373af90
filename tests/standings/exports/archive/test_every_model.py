"""Restoring and deleting list their tables by hand. These tests fail when a model is left out."""

import pytest
from django.apps import apps

from games.imports.models import Upload
from spoofleague.announcements.models import Delivery, Notice, Subscription, Watch
from standings.exports.archive.reader import open_archive
from standings.exports.archive.services import restore_league
from standings.exports.archive.writer import export_league
from standings.manage.deletion import delete_league

# A new model must travel in export.json, or be named here with the reason that it does not.
STAYS_BEHIND = {
    "Key": "a secret",
    "Webhook": "a secret",
    "Subscription": "belongs to a key",
    "Delivery": "belongs to a webhook",
    "Notice": "belongs to a subscription",
    "SignInRequest": "belongs to an invitation",
    "Watch": "made again when a phone subscribes",
    "ImportBatch": "an import can't be undone after a restore",
    "Upload": "belongs to an import",
}
MADE_AGAIN = {"Tally"}  # by a recount, which keeps no row that has fallen to nothing
OF_THE_INSTALLATION = {"RateCount", "Heartbeat", "Wipe", "FirstLink", "Restore"}


def rows():
    models = (model for model in apps.get_models() if model.__name__ not in OF_THE_INSTALLATION)
    return {model.__name__: model._base_manager.count() for model in models}


@pytest.fixture
def crew(crew):
    """With a row of every model. A new model needs one here."""
    league = crew.league
    subscription = Subscription.objects.create(league=league, key=crew.owner.keys.first())
    Notice.objects.create(subscription=subscription, week=league.running_week, player=1)
    Delivery.objects.create(webhook=league.webhooks.get(), data={})
    Upload.objects.create(batch=league.imports.get())
    Watch.objects.create(league=league)
    league.sign_in_requests.create(player=league.players.first())
    assert [model for model, count in rows().items() if not count] == []
    return crew


def test_deleting_leaves_no_row_of_any_model_and_restoring_brings_every_one_back(crew):
    before, archive = rows(), open_archive(b"".join(export_league(crew.owner)))
    delete_league(crew.league, crew.league.name)
    assert [model for model, count in rows().items() if count] == []
    restore_league(archive)
    after = rows()
    assert all(after[model] for model in MADE_AGAIN)
    changed = {model for model in before if after[model] != before[model]}
    assert changed - MADE_AGAIN == set(STAYS_BEHIND)
