"""Prosody Atlas from Python, with no site or database.

results = analyse(Specification(), read_table("features.csv"))
print(Report.of(results).model_dump_json())
"""

from analysis.mapping.pipeline import analyse
from analysis.mapping.report import Report
from analysis.mapping.results import Results
from analysis.mapping.specification import Model, Specification
from analysis.reading.score_tables import read_table
from analysis.selection import Selection

__all__ = ["Model", "Report", "Results", "Selection", "Specification", "analyse", "read_table"]
