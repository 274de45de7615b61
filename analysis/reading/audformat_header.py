"""What an audformat database's `db.yaml` adds to its tables, which are read as any other sheet.

audformat's own loader is not used: it runs whatever the YAML or a pickled table tells it to.
"""

from dataclasses import replace
from typing import Any

import pandas as pd
import yaml

from analysis.errors import InputError
from analysis.reading import columns
from analysis.reading.sheets import Sheet
from analysis.reading.workbooks import as_text

LARGEST = 5 * 10**6


def apply_header(path: str, content: bytes, sheets: list[Sheet]) -> tuple[list[Sheet], str]:
    """The sheets with the header's knowledge added, and the database's language if it has one."""
    if len(content) > LARGEST:
        raise InputError(f"It is larger than the limit of {LARGEST / 10**6:g} MB for a header.")
    try:
        header = yaml.load(content, yaml.BaseLoader)  # noqa: S506 (this loader builds only text)
        schemes = header.get("schemes", {})
        tables = header.get("tables", {}) | header.get("misc_tables", {})
        stems = {f"{path.removesuffix('yaml')}{name}": table for name, table in tables.items()}
        described = [
            _described(sheet, stems[stem], schemes)
            if (stem := sheet.name.rpartition(".")[0]) in stems
            else sheet
            for sheet in sheets
        ]
        languages = header.get("languages", [])
        language = _scalar(languages[0]) if len(languages) == 1 else ""
        return described + _speaker_sheets(path, schemes), language
    except (yaml.YAMLError, AttributeError, TypeError, KeyError, RecursionError) as error:
        raise InputError("It is not the header of an audformat database.") from error


def _described(sheet: Sheet, table: dict[str, Any], schemes: dict[str, Any]) -> Sheet:
    headers, cells = list(sheet.headers), sheet.cells.copy()
    for place, header in enumerate(sheet.headers):
        scheme = table.get("columns", {}).get(header, {}).get("scheme_id", "")
        named = columns.field_of(scheme)
        if named and named not in map(columns.field_of, headers) and not columns.field_of(header):
            headers[place] = scheme
        labels = schemes.get(scheme, {}).get("labels")
        if columns.field_of(headers[place]) == "transcript" and isinstance(labels, dict):
            cells[len(headers)] = cells[place]  # the column holds codes of sentences
            headers.append("sentence" if "sentence" not in headers else "")
            cells[place] = cells[place].map(
                lambda code, labels=labels: _scalar(labels.get(code, ""))
            )
    return replace(sheet, headers=headers, cells=cells)


def _speaker_sheets(path: str, schemes: dict[str, Any]) -> list[Sheet]:
    """A speaker scheme may list each speaker's attributes among its labels."""
    sheets = []
    for name, scheme in schemes.items():
        labels = scheme.get("labels")
        if columns.field_of(name) == "speaker" and isinstance(labels, dict):
            rows = [
                {key: _scalar(value) for key, value in attributes.items()} | {"speaker": code}
                for code, attributes in labels.items()
                if isinstance(attributes, dict)
            ]
            table = pd.DataFrame(rows, range(1, len(rows) + 1), dtype="str").fillna("")
            cells = table.set_axis(range(table.shape[1]), axis=1)
            sheets.append(Sheet(f"{path} ({name})", list(table.columns), cells))
    return [sheet for sheet in sheets if sheet.headers]


def _scalar(value: object) -> str:
    """Lists and mappings are not spelled out: through aliases, a tiny one can be endless."""
    return as_text(value) if isinstance(value, str) else ""
