from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from django.conf import settings
from django.core.management import CommandError
from tqdm import tqdm

from analysis.features import egemaps, sets
from analysis.reading.annotations import AUDIO
from analysis.reading.feature_tables import write_feature_table
from registry.catalog.tables import ANNOTATIONS
from registry.intake.local import check_locally, threads
from registry.management.base import AtlasCommand, writing
from registry.management.reading import add_reading_arguments, describe, read_request


class Command(AtlasCommand):
    help = "Make a feature table from audio that may not leave this machine."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_reading_arguments(parser)
        parser.add_argument("--out", type=Path, required=True, help="the CSV file to write")

    def handle(self, out: Path, **options: Any) -> None:
        request = read_request(options)
        checking = check_locally(request.path, request.sheets, request.reading, request.facts)
        with writing(out) as file, checking as checked, threads() as pool:
            self.stdout.write(describe(checked.report | {"problems": checked.problems.grouped()}))
            if checked.problems.block:
                raise CommandError("No table was written. Mend the errors above, and try again.")
            if checked.report["kind"] != AUDIO:
                raise CommandError(f"{request.path} holds no audio.")
            # Without the audio, nobody could tell later that these repeat another or hold nothing.
            rows = checked.recordings[~checked.recordings["flags"].str.contains("duplicate|silent")]
            values = pool.map(_extract, rows["copy"])
            shown = tqdm(values, "Extracting", len(rows), leave=False, disable=None)
            features = pd.DataFrame(list(shown), rows.index, egemaps.names(), dtype=np.float32)
            write_feature_table(rows[ANNOTATIONS].join(features), file)
        self.stdout.write(
            f"{len(rows):,} recordings are in {out}, without duplicates and silent ones."
        )


def _extract(copy: str) -> np.ndarray:
    rows = sets.extract(sets.EGEMAPS, Path(copy).read_bytes(), settings.DECODER_SECONDS)
    return rows[0] if len(rows) else np.full(rows.shape[1], np.nan)
