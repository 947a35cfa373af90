import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0003_offer_recovery_codes"),
        ("standings", "0002_tally_generations"),
    ]

    operations = [
        migrations.AddField(
            model_name="decision",
            name="as_player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="leagues.player",
            ),
        ),
    ]
