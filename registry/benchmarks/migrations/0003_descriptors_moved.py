from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("benchmarks", "0002_run_left_out"), ("features", "0002_move_in")]
    operations = [migrations.DeleteModel("Descriptors")]
