from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("releases", "0002_specification")]
    operations = [migrations.RemoveField("release", "seed")]
