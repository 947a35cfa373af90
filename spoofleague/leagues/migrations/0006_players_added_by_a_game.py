from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0005_guests_and_carried_totals"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="added_by_game",
            field=models.BooleanField(default=False),
        ),
    ]
