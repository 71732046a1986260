import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import tabletop.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tabletop", "0003_conduct"),
    ]

    operations = [
        migrations.CreateModel(
            name="Destination",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(choices=[("email", "Email"), ("webhook", "Webhook")], max_length=10)),
                ("address", models.TextField(db_index=True)),
                (
                    "active",
                    models.BooleanField(
                        help_text="Not until an email address is confirmed, nor once a webhook is gone."
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=tabletop.tokens.new_secret,
                        help_text="Only ever sent to the address, to confirm or end it.",
                        max_length=40,
                        unique=True,
                    ),
                ),
                ("problem", models.TextField(default="", help_text="Why the last try failed, if it did.")),
                (
                    "resting_until",
                    models.DateTimeField(default=django.utils.timezone.now, help_text="By the receiver's rate limit."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tabletop.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("step", models.IntegerField()),
                ("seat", models.TextField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("move", "Move"),
                            ("deadline", "Deadline"),
                            ("over", "Over"),
                            ("invitation", "Invitation"),
                        ],
                        max_length=10,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "due",
                    models.DateTimeField(help_text="The next try. Empty once it is sent or no longer true.", null=True),
                ),
                ("tries", models.IntegerField(default=0)),
                (
                    "destination",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="notices.destination"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tabletop.game",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="destination",
            constraint=models.UniqueConstraint(fields=("player", "kind"), name="notices_one_of_a_kind"),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(condition=models.Q(("due__isnull", False)), fields=["due"], name="notices_due"),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(fields=("game", "step", "destination", "kind"), name="notices_once"),
        ),
    ]
