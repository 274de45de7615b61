from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("intake", "0003_link_submissions"), ("features", "0002_move_in")]
    operations = [
        migrations.DeleteModel("FeatureBatch"),
        migrations.AlterModelTable("event", "core_event"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Event")]),
    ]
