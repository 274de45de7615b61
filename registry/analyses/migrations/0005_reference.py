from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("releases", "0004_studies")]

    operations = [
        migrations.CreateModel(
            name="Reference",
            fields=[],
            options={"proxy": True, "indexes": [], "constraints": []},
            bases=("releases.release",),
        ),
    ]
