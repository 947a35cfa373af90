from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_championships"),
        ("leagues", "0007_disputed_clock"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="games_flagged",
        ),
        migrations.AddField(
            model_name="game",
            name="clock_shift",
            field=models.DurationField(null=True),
        ),
        migrations.AlterField(
            model_name="activity",
            name="action",
            field=models.CharField(
                choices=[
                    ("logged", "logged a game"),
                    ("corrected", "corrected a game"),
                    ("retimed", "put a game's time right"),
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
                    ("copied", "copied the king from a whiteboard"),
                    ("uncopied", "withdrew the whiteboard's king"),
                    ("season", "changed the seasons"),
                    ("drew", "started a championship"),
                    ("result", "entered a table's result"),
                    ("replaced", "corrected a table's result"),
                    ("unplayed", "cleared a table's result"),
                    ("entered", "entered a late arrival"),
                    ("retired", "withdrew a player"),
                    ("scrapped", "deleted a championship"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("duplicate_of__isnull", False), ("state", "live")),
                fields=["league", "id"],
                name="games_flagged",
            ),
        ),
    ]
