import os
import pty
import subprocess
import sys

PROGRAM = """
from analysis.base import progress_bar
progress_bar.SILENT_SECONDS = 0
with progress_bar.showing_progress("Measuring"):
    pass
"""


def test_a_terminal_that_states_no_size_still_shows_the_bar():
    screen, terminal = pty.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "wb") as errors:
        subprocess.run([sys.executable, "-c", PROGRAM], stderr=errors, check=True)
        errors.write(b"end")
        errors.flush()
        assert b"Measuring:   0%" in shown.read(1000)
