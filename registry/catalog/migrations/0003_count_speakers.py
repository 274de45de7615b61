from typing import Any

from django.db import migrations
from django.db.models import Count, Q

FLAGS = "too_short|no_features|silent|unvoiced|duplicate"
EMOTIONS = "neutral anger disgust fear happiness sadness surprise".split()


def complete_holdings(apps: Any, schema_editor: Any) -> None:
    """Count the speakers behind each quartile, and note where no recording suits the models."""
    holdings = apps.get_model("catalog", "Holding").objects.using(schema_editor.connection.alias)
    for pk in list(holdings.values_list("pk", flat=True)):
        holding = holdings.get(pk=pk)
        sound = holding.recordings.exclude(flags__regex=FLAGS).order_by()
        cells = sound.values_list("emotion", "speaker__sex").annotate(
            Count("speaker", distinct=True)
        )
        speakers = {(emotion, sex): count for emotion, sex, count in cells}
        for row in holding.profile["acoustics"]:
            row["speakers"] = speakers.get((row["emotion"], row["sex"]), 0)
        lacking = Q(speaker=None) | Q(speaker__sex="unknown") | Q(language="") | Q(country="")
        if not sound.filter(emotion__in=EMOTIONS).exclude(lacking).exists():
            holding.obstacle = "None of its recordings has all that the models need."
        holding.save()


class Migration(migrations.Migration):
    dependencies = [("catalog", "0002_few_speakers_and_obstacle")]
    operations = [migrations.RunPython(complete_holdings)]
