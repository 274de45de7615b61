"""What a submission would change, for the reviewer."""

from dataclasses import dataclass

import pandas as pd

from registry.catalog import storage, tables
from registry.catalog.display import fact_label, fact_text
from registry.catalog.facts import FACT_NAMES
from registry.intake.models import Submission

COMPARED = ["speaker", "sex", "emotion", "language", "country"]


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str


def fact_differences(submission: Submission) -> list[Difference]:
    before = submission.based_on.known_facts() if submission.based_on else {}
    after = submission.report.get("facts", {})
    return [
        Difference(
            fact_label(name), fact_text(name, before.get(name)), fact_text(name, after.get(name))
        )
        for name in FACT_NAMES
        if before.get(name) != after.get(name)
    ]


def recording_differences(submission: Submission) -> dict[str, int] | None:
    """Recordings are matched by their content, so a renamed file is no change."""
    holding = submission.based_on and submission.based_on.holding
    if not holding or "recordings" not in submission.tables:
        return None

    def by_content(rows: pd.DataFrame) -> pd.DataFrame:
        return rows.drop_duplicates("checksum").set_index("checksum")[COMPARED]

    old = by_content(tables.recordings(holding))
    new = by_content(storage.read_table(submission.tables["recordings"]))
    both = old.index.intersection(new.index)
    changed = int((old.loc[both] != new.loc[both]).any(axis=1).sum())
    return {
        "added": len(new) - len(both),
        "removed": len(old) - len(both),
        "annotated differently": changed,
        "unchanged": len(both) - changed,
    }
