import os
import sys
from pathlib import Path

from django.core.management import BaseCommand

CHECKOUT = Path(__file__).parents[3]


class Command(BaseCommand):
    help = "Run the test suite. Arguments go to pytest."

    def run_from_argv(self, argv: list[str]) -> None:
        if not (CHECKOUT / "tests" / "conftest.py").exists():
            sys.exit("The tests are not installed with the package. Run ./run test in a checkout.")
        del os.environ["DJANGO_SETTINGS_MODULE"]  # the tests have their own
        os.chdir(CHECKOUT)
        os.execv(sys.executable, [sys.executable, "-m", "pytest", *argv[2:]])  # noqa: S606
