from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0015_listening_studies"),
    ]

    operations = [
        migrations.AlterField(
            model_name="version",
            name="access",
            field=models.CharField(
                blank=True,
                choices=[
                    ("open", "open"),
                    ("request", "on request"),
                    ("commercial", "for sale"),
                    ("unavailable", "unavailable"),
                ],
                help_text="How the publisher gives it out. This does not open anything that the Atlas holds.",
                max_length=30,
                verbose_name="publisher’s terms",
            ),
        ),
    ]
