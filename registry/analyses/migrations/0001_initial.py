import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("catalog", "0001_initial"),
        ("jobs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Distances",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[("language", "Languages"), ("country", "Countries")], max_length=10
                    ),
                ),
                ("source", models.CharField(max_length=300)),
                ("pairs", models.JSONField()),
                ("loaded_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(null=True, unique=True)),
                ("seed", models.PositiveIntegerField()),
                ("libraries", models.JSONField()),
                ("pool", models.JSONField()),
                ("factors", models.JSONField()),
                ("comparison", models.JSONField(default=list)),
                ("headlines", models.JSONField(default=dict)),
                ("changes", models.JSONField(default=dict)),
                ("folder", models.CharField(max_length=100)),
                ("scores", models.FileField(max_length=200, upload_to="")),
                ("published_at", models.DateTimeField(null=True)),
                (
                    "job",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="release",
                        to="jobs.job",
                    ),
                ),
                ("versions", models.ManyToManyField(related_name="releases", to="catalog.version")),
            ],
        ),
        migrations.CreateModel(
            name="ModelFit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("model", models.CharField(max_length=20)),
                ("summary", models.JSONField()),
                ("findings", models.JSONField()),
                ("pointwise", models.FileField(max_length=200, upload_to="")),
                ("sample", models.FileField(max_length=200, upload_to="")),
                ("posterior", models.FileField(max_length=200, upload_to="")),
                (
                    "release",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fits",
                        to="releases.release",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("release"), models.F("model"), name="one_fit_per_model"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="HeldOutFold",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("classifier", models.CharField(max_length=20)),
                ("number", models.PositiveSmallIntegerField()),
                ("result", models.JSONField()),
                (
                    "release",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="folds",
                        to="releases.release",
                    ),
                ),
            ],
            options={
                "ordering": ("number",),
                "constraints": [
                    models.UniqueConstraint(
                        models.F("release"),
                        models.F("classifier"),
                        models.F("number"),
                        name="one_per_fold",
                    )
                ],
            },
        ),
    ]
