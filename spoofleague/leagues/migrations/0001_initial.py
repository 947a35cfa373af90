import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import spoofleague.leagues.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True)),
                ("name", models.CharField(max_length=40)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("made_up", models.BooleanField(default=False)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                (
                    "week_starts_on",
                    models.CharField(
                        choices=[
                            ("monday", "Monday"),
                            ("tuesday", "Tuesday"),
                            ("wednesday", "Wednesday"),
                            ("thursday", "Thursday"),
                            ("friday", "Friday"),
                            ("saturday", "Saturday"),
                            ("sunday", "Sunday"),
                        ],
                        default="monday",
                        max_length=9,
                    ),
                ),
                ("week_start_hour", models.PositiveSmallIntegerField(default=0)),
                (
                    "crown_rule",
                    models.CharField(
                        choices=[
                            ("loss_rate", "Worst loss rate"),
                            ("over_par", "Furthest over par"),
                            ("most_losses", "Most losses"),
                        ],
                        default="loss_rate",
                        max_length=11,
                    ),
                ),
                (
                    "calling_order",
                    models.CharField(
                        choices=[("military", "Military"), ("pub", "Pub")],
                        default="military",
                        max_length=8,
                    ),
                ),
                ("coins", models.PositiveSmallIntegerField(default=3)),
                ("no_gloating", models.BooleanField(default=False)),
                ("left_handed", models.BooleanField(default=False)),
                ("keeps_tab", models.BooleanField(default=False)),
                ("announce_games", models.BooleanField(default=False)),
                (
                    "invite_code",
                    models.CharField(
                        default=spoofleague.leagues.models.new_code, max_length=32, unique=True
                    ),
                ),
                (
                    "board_code",
                    models.CharField(
                        default=spoofleague.leagues.models.new_code, max_length=32, unique=True
                    ),
                ),
                ("version", models.BigIntegerField(default=spoofleague.leagues.models.new_stamp)),
                (
                    "roster_stamp",
                    models.BigIntegerField(default=spoofleague.leagues.models.new_stamp),
                ),
                ("running_week", models.DateField()),
                ("next_coronation", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="RateCount",
            fields=[
                ("key", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("requests", models.IntegerField()),
                ("ends", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("is_owner", models.BooleanField(default=False)),
                ("active", models.BooleanField(default=True)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="leagues.league",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Key",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("device", "Device"),
                            ("token", "Token"),
                            ("link", "Link"),
                            ("recovery", "Recovery"),
                        ],
                        max_length=8,
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(blank=True, max_length=40)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keys",
                        to="leagues.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("name_key", models.TextField(null=True)),
                ("former_names", models.JSONField(default=list)),
                ("archived", models.BooleanField(default=False)),
                ("forgotten", models.BooleanField(default=False)),
                ("grade", models.IntegerField(null=True)),
                ("born", models.DateField(null=True)),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="leagues.league",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="leagues.player",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="member",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="members",
                to="leagues.player",
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="king",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="leagues.player",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                models.F("league"), models.F("name_key"), name="one_player_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                models.F("player"), condition=models.Q(("active", True)), name="one_claim_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                models.F("league"), models.F("number"), name="one_member_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="league",
            constraint=models.CheckConstraint(
                condition=models.Q(("week_start_hour__lte", 23)), name="hour_of_the_day"
            ),
        ),
        migrations.AddConstraint(
            model_name="league",
            constraint=models.CheckConstraint(
                condition=models.Q(("coins__range", (1, 10))), name="coins_in_range"
            ),
        ),
    ]
