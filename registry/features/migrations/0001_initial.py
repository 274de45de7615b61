from django.db import migrations, models


def key() -> tuple[str, models.BigAutoField]:
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    initial = True
    dependencies = [("jobs", "0001_initial")]
    operations = [
        migrations.CreateModel(
            name="Batch",
            fields=[
                key(),
                ("feature_set", models.CharField(max_length=30)),
                ("extractor", models.CharField(max_length=100)),
                ("file", models.FileField(max_length=200, upload_to="")),
                ("jobs", models.ManyToManyField(related_name="+", to="jobs.job")),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                key(),
                ("checksum", models.CharField(db_index=True, max_length=64)),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="entries", to="features.batch"
                    ),
                ),
            ],
        ),
    ]
