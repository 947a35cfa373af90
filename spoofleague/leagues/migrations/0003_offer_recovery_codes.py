from typing import Any

from django.db import migrations


def _offer_to_owners_with_none(apps: Any, schema_editor: Any) -> None:
    owners = apps.get_model("leagues", "Member").objects.filter(
        is_owner=True, league__made_up=False
    )
    owners.exclude(keys__kind="recovery").update(needs_recovery_code=True)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_access_and_long_jobs")]

    operations = [migrations.RunPython(_offer_to_owners_with_none, migrations.RunPython.noop)]
