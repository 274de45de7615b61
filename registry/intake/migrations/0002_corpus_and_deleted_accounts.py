import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0002_few_speakers_and_obstacle"),
        ("intake", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="is_anonymised",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="submission",
            name="clips_closed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="submission",
            name="corpus",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="submissions",
                to="catalog.corpus",
            ),
        ),
        migrations.AddField(
            model_name="submission",
            name="show_few_speakers",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="event",
            name="action",
            field=models.CharField(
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
        migrations.AlterField(
            model_name="submission",
            name="owner",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="submissions",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
