import os
import signal
import threading
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import waitress
from django.conf import settings
from django.core.management import CommandError

from registry import demo
from registry.installation import generated_password, prepare
from registry.jobs.supervisor import supervising
from registry.management.base import AtlasCommand
from registry.wsgi import application


class Command(AtlasCommand):
    help = "Run the site, the workers and the sweep together. Ctrl-C stops them all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False  # the entry point looks for --demo before this parser does
        parser.add_argument(
            "--demo", action="store_true", help="simulated corpora, in a folder of their own"
        )
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1")

    def handle(self, host: str, port: int, **_: Any) -> None:
        try:
            server: Any = waitress.create_server(
                application,
                host=host,
                port=port,
                threads=8,
                max_request_body_size=2 * settings.UPLOAD_CHUNK_BYTES + 2**20,
            )
        except (OSError, ValueError) as error:
            raise CommandError(
                f"Port {port} of {host} cannot be used ({error}). Choose another with --port."
            ) from error
        admin = prepare()
        address = f"http://{host}:{getattr(server, 'effective_port', port)}"
        settings.SITE_URL = os.environ.setdefault("SITE_URL", address).rstrip("/")
        password = generated_password(admin)
        self.stdout.write(f"Prosody Atlas is at {address}/")
        self.stdout.write(
            f"Admin login: {admin.username}" + (f"  password: {password}" if password else "")
        )
        self.stdout.write(
            f"Data folder: {settings.ATLAS_HOME}" + " (simulated corpora)" * settings.DEMO
        )
        self.stdout.flush()
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt), supervising():
            if settings.DEMO:
                threading.Thread(target=demo.stage, args=[admin], daemon=True).start()
            server.run()
        self.stdout.write("Stopped. The next start goes on from here.")
