"""The entry point of `manage.py` and `prosody-atlas`. It imports only what the command needs."""

import gc
import os
import signal
import sys
from importlib import import_module

from registry.management.overview import WITHOUT_SITE, overview

HELP = {"-h", "--help"}
WITHOUT_DATA_FOLDER = {*WITHOUT_SITE, "restore", "help", "version"}
DECODING = ("analysis.audio.clips",)
READING = ("analysis.reading.sheets.reader",)
MEASURING = (*DECODING, *READING, "opensmile", "scipy.signal")
# The child processes that a command will need, each with the modules that it loads in advance. More
# than two would compete with the command's own start. The last one is the first to be called.
EARLY_CHILDREN: dict[str, list[tuple[str, ...]]] = {
    "check_corpus": [DECODING, DECODING + READING],
    "pick_stimuli": [DECODING, DECODING + READING],
    "extract_features": [MEASURING, MEASURING],
    "import_corpus": [MEASURING, MEASURING],
    "report_corpus": [READING],
    "fit_scores": [READING],
    "score_predictions": [READING],
}
# Loading the libraries makes many objects that all stay. At Python's own threshold of 700, the
# search for garbage among them takes a sixth of a short command's time.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> None:
    arguments = sys.argv[1:]
    if set(arguments) <= {*HELP, "help"}:
        print(overview())
        return
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    for stop in (signal.SIGHUP, signal.SIGTERM):  # like Ctrl-C, they leave time to tidy up
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    _load_settings(arguments)
    if HELP.isdisjoint(arguments):
        _start_children(arguments[0])
    _run(arguments)
    gc.freeze()  # so that Python does not search all objects for garbage once more as it exits


def _load_settings(arguments: list[str]) -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured

    from registry import home

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "registry.settings")
    os.environ.setdefault("PYTENSOR_FLAGS", "cxx=")  # the models need no C++ compiler
    command = arguments[0]
    if command == "serve" and "--demo" in arguments:
        os.environ["ATLAS_DEMO"] = "1"  # the settings, and the workers, need to know first
    if command not in WITHOUT_DATA_FOLDER and not {*HELP, "--version"} & set(arguments):
        home.create_data_folder()
    try:
        settings.SITE_URL  # noqa: B018 (loads them; Django would bury a refusal in a traceback)
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def _start_children(command: str) -> None:
    from analysis.base import isolation

    for modules in EARLY_CHILDREN.get(command, []):
        isolation.start_child(*modules)


def _run(arguments: list[str]) -> None:
    from logging.config import dictConfig

    from django.conf import settings
    from django.core.management import execute_from_command_line

    from analysis.base import scratch

    scratch.remove_abandoned()
    line = ["prosody-atlas", *arguments]
    if arguments[0] in WITHOUT_SITE:
        dictConfig(settings.LOGGING)
        import_module(f"registry.management.commands.{arguments[0]}").Command().run_from_argv(line)
    else:
        execute_from_command_line(line)
