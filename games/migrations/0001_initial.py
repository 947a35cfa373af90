import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leagues", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ImportBatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("undone", "Undone"),
                        ],
                        default="waiting",
                        max_length=7,
                    ),
                ),
                ("staged", models.PositiveIntegerField(default=0)),
                ("imported", models.PositiveIntegerField(default=0)),
                ("already_there", models.PositiveIntegerField(default=0)),
                ("skipped", models.PositiveIntegerField(default=0)),
                ("players", models.JSONField(default=list)),
                ("needs_clearing", models.BooleanField(default=False)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="leagues.member",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="leagues.league",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("fingerprint", models.CharField(blank=True, max_length=32)),
                (
                    "state",
                    models.CharField(
                        choices=[("live", "Live"), ("voided", "Voided"), ("staged", "Staged")],
                        default="live",
                        max_length=6,
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=1)),
                ("logged_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("imported", models.BooleanField(default=False)),
                ("played_at", models.DateTimeField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("forfeit", "Forfeit"), ("prize", "Prize")], max_length=7
                    ),
                ),
                ("lineup", models.JSONField()),
                ("decided", models.BigIntegerField()),
                ("stake", models.TextField(blank=True)),
                ("amount_cents", models.PositiveIntegerField(null=True)),
                ("owed", models.BooleanField(null=True)),
                ("note", models.TextField(blank=True)),
                ("out_order", models.JSONField(null=True)),
                (
                    "calling_order",
                    models.CharField(
                        choices=[("military", "Military"), ("pub", "Pub")], max_length=8
                    ),
                ),
                ("coins", models.PositiveSmallIntegerField()),
                ("no_gloating", models.BooleanField()),
                ("left_handed", models.BooleanField()),
                ("first_caller", models.BigIntegerField(null=True)),
                ("rounds", models.JSONField(null=True)),
                (
                    "duplicate_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="leagues.league",
                    ),
                ),
                (
                    "logged_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="leagues.member",
                    ),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="games.importbatch",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lost", models.BooleanField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="leagues.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.BinaryField()),
                ("answers", models.JSONField(default=dict)),
                ("trouble", models.TextField(blank=True)),
                (
                    "batch",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="upload",
                        to="games.importbatch",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Activity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "action",
                    models.CharField(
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
                ("summary", models.TextField(blank=True)),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="leagues.member",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="activity",
                        to="leagues.league",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="history",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["league", "at", "id"], name="activity_in_order")],
            },
        ),
        migrations.AddConstraint(
            model_name="importbatch",
            constraint=models.UniqueConstraint(
                models.F("league"),
                condition=models.Q(("status", "running")),
                name="one_import_at_a_time",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["league", "state", "played_at", "id"], name="games_in_order"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("owed", True)),
                fields=["league", "state", "played_at", "id"],
                name="games_owed",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("duplicate_of__isnull", False)),
                fields=["league", "id"],
                name="games_flagged",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                models.F("league"), models.F("uuid"), name="one_game_an_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ["forfeit", "prize"])), name="game_kind_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                models.F("game"), models.F("player"), name="one_seat_a_player"
            ),
        ),
    ]
