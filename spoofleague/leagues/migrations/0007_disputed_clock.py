from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0006_players_added_by_a_game"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="clock_disputed_at",
            field=models.DateTimeField(db_index=True, null=True),
        ),
    ]
