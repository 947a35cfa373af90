import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0005_guests_and_carried_totals"),
        ("standings", "0004_rules_of_undone_imports"),
    ]

    operations = [
        migrations.AddField(
            model_name="week",
            name="copied",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="leagues.player",
            ),
        ),
    ]
