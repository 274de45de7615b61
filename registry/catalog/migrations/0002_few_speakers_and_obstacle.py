from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="corpus",
            name="show_few_speakers",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="holding",
            name="obstacle",
            field=models.TextField(blank=True),
        ),
    ]
