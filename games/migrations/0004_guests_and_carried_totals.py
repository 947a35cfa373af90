from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_names_picked"),
    ]

    operations = [
        migrations.AlterField(
            model_name="activity",
            name="action",
            field=models.CharField(
                choices=[
                    ("logged", "logged a game"),
                    ("corrected", "corrected a game"),
                    ("voided", "voided a game"),
                    ("restored", "restored a game"),
                    ("confirmed", "confirmed a rematch"),
                    ("paid", "ticked off a forfeit"),
                    ("unpaid", "put a forfeit back on the tab"),
                    ("cleared", "cleared the tab"),
                    ("player", "changed a player"),
                    ("carried", "changed the carried totals"),
                    ("guest", "changed who is a guest"),
                    ("picked", "picked a name"),
                    ("merged", "merged two players"),
                    ("forgot", "anonymised a player"),
                    ("imported", "imported games"),
                    ("unimported", "undid an import"),
                    ("settings", "changed the settings"),
                    ("recut", "changed when the week turns"),
                    ("named", "named the king"),
                    ("withdrew", "withdrew a named king"),
                    ("season", "changed the seasons"),
                ],
                max_length=10,
            ),
        ),
    ]
