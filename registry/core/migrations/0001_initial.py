from django.conf import settings
from django.db import migrations, models

EVENT = migrations.CreateModel(
    name="Event",
    fields=[
        (
            "id",
            models.BigAutoField(
                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
            ),
        ),
        ("slug", models.SlugField(max_length=60)),
        ("is_anonymised", models.BooleanField(default=False)),
        (
            "action",
            models.CharField(
                choices=[
                    ("started", "started the draft"),
                    ("submitted", "submitted it"),
                    ("retracted", "took it back to edit"),
                    ("commented", "commented"),
                    ("changes_requested", "asked for changes"),
                    ("rejected", "rejected it"),
                    ("approved", "approved it"),
                    ("retried", "started its publication again"),
                    ("published", "published it"),
                    ("failed", "could not finish"),
                    ("discarded", "deleted it"),
                    ("expired", "deleted its files"),
                    ("access_changed", "changed its access"),
                    ("access_asked", "accepted the agreement and asked for access"),
                    ("access_granted", "granted access"),
                    ("access_refused", "refused or revoked access"),
                    ("withdrawn", "withdrew it"),
                    ("left", "left it in the reviewers’ care"),
                ],
                max_length=20,
            ),
        ),
        ("text", models.TextField(blank=True)),
        ("revision", models.CharField(blank=True, max_length=64)),
        ("at", models.DateTimeField(auto_now_add=True)),
        (
            "actor",
            models.ForeignKey(
                null=True, on_delete=models.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        (
            "submission",
            models.ForeignKey(
                null=True, on_delete=models.SET_NULL, related_name="events", to="intake.submission"
            ),
        ),
    ],
    options={"ordering": ("pk",)},
)


class Migration(migrations.Migration):
    """It takes over the table that intake made."""

    initial = True
    dependencies = [
        ("intake", "0004_events_and_features_moved"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]
    operations = [migrations.SeparateDatabaseAndState(state_operations=[EVENT])]
