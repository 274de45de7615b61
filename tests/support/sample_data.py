"""Make the simulated data folder that every later version must open: one zip for each format.

python -m tests.support.sample_data tests/data/VERSION.zip

Beside the folder, the zip holds `expected.json`: what the API said of it, to the first admin.
"""

import io
import json
import os
import sys
import tempfile
import zipfile

import django

ROUTES = """
    corpora/spoken/ corpora/spoken/recordings/ corpora/spoken/benchmarks/ corpora/tabled/
    corpora/tabled/recordings/ corpora/ravdess/ submissions/ releases/1/ benchmarks/transfer/
""".split()
TEXTS = "combined.csv?corpus=spoken corpora/spoken/ratings/ corpora/spoken/splits/".split()


def fill():
    from django.contrib.auth.models import User

    from analysis.simulation import simulate_corpus
    from registry.analyses.models import ModelFit
    from registry.analyses.services import load_distances
    from registry.catalog import grants
    from registry.installation import prepare
    from registry.intake import owner_actions, uploads
    from tests.support.corpora import ELIGIBLE, feature_table, four_clips, table_file, wav
    from tests.support.pipeline import drafted, published, submitted, work

    admin = prepare()
    owner, grantee = (User.objects.create_user(n, f"{n}@example.org") for n in ("owner", "grantee"))
    files, sheet, ratings = {}, "file,speaker,sex,emotion\n", "file,rater,emotion\n"
    for number, take in enumerate(simulate_corpus(1, sentences=3, emotions=("neutral", "anger"))):
        files[f"{number}.flac"] = wav(take.samples[:8000], format="FLAC")
        sheet += f"{number}.flac,{take.speaker},{take.sex},{take.emotion}\n"
        ratings += f"{number}.flac,a,{take.emotion}\n{number}.flac,b,anger\n"
    files |= {"sheet.csv": sheet, "ratings.csv": ratings}
    simulated = {"simulated": True}
    published(owner, admin, files, "spoken", audio_access="open", table_access="open", **simulated)
    facts = ELIGIBLE | {"languages": ["de"], "countries": ["AT"]}
    table = {"t.csv": table_file(feature_table(rows=112))}
    closed = published(
        owner, admin, table, "tabled", "table", facts=facts, table_access="request", **simulated
    )
    asked = grants.ask(closed, by=grantee, purpose="Simulated.", accepted=closed.agreement_digest)
    grants.decide(asked, by=owner, grant=True)
    gone = published(owner, admin, four_clips(), "withdrawn", **simulated)
    owner_actions.withdraw(gone, by=owner, reason="Simulated.", remove_audio=True)
    submitted(owner, four_clips(4), "waiting", **simulated)
    draft = drafted(owner, {}, "draft", **simulated)
    [half] = uploads.begin(draft, by=owner, files=[{"path": "c.zip", "size": 8, "stamp": ""}])
    uploads.receive(half, by=owner, offset=0, content=io.BytesIO(b"half"), size=4)
    load_distances("language", [("de", "en", 1)], "Simulated", by=admin)
    for queue in ("fit", "benchmark"):
        work(queue)
    ModelFit.objects.exclude(model="base").update(posterior="")  # they are large
    return admin


def main(target):
    from django.apps import apps
    from django.conf import settings
    from django.test import Client

    from registry.upkeep import backups

    (client := Client(SERVER_NAME="localhost")).force_login(fill())
    expected = {
        "replies": {route: client.get(f"/api/v1/{route}").json() for route in ROUTES},
        "texts": {route: client.get(f"/api/v1/{route}").getvalue().decode() for route in TEXTS},
    }
    client.logout()
    own = (model for model in apps.get_models() if model.__module__.startswith("registry"))
    expected["rows"] = {model._meta.label: model.objects.count() for model in own}
    (settings.ATLAS_HOME / "admin-password").unlink()
    backups.write(backup := io.BytesIO())
    with (
        zipfile.ZipFile(backup) as plain,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as packed,
    ):
        for name in plain.namelist():
            packed.writestr(name, plain.read(name))
        packed.writestr("expected.json", json.dumps(expected).replace("http://localhost", "SITE"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"ATLAS_HOME": folder, "DJANGO_SETTINGS_MODULE": "registry.settings"}
        os.environ["EMAIL_URL"] = "dummymail://"
        django.setup()
        main(sys.argv[1])
