from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("benchmarks", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="left_out",
            field=models.JSONField(default=list),
        ),
    ]
