import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from registry.analyses.models import Distances
from tests.support.pages import words
from tests.support.pipeline import follow_with_copy


def load(client, text):
    table = SimpleUploadedFile("d.csv", text.encode())
    return client.post(
        "/releases/distances/", {"level": "language", "source": "<b>Made up", "table": table}
    )


@pytest.mark.slow
def test_an_admins_table_gives_the_current_release_a_tree_and_leaves_earlier_ones(
    release, client, admin
):
    assert "No table of distances between languages" in words(client.get("/releases/1/trees/"))
    client.force_login(admin)
    assert "Elvish" in load(client, "a,b,d\nde,pl,1\nde,Elvish,2\n").text
    load(client, "a,b,d\nde,pl,1\nde,fr,2\n")
    page = words(client.get("/releases/1/trees/"))
    assert (
        "The closest are German and Polish. Left out because they have no distances: Italian. "
        "Source: <b>Made up" in page
    )
    follow_with_copy(release)
    load(client, "a,b,d\nde,pl,3\nde,it,2\nit,pl,1\n")
    assert "The closest are Italian and Polish." in words(client.get("/releases/2/trees/"))
    assert "The closest are German and Polish." in words(client.get("/releases/1/trees/"))


def test_distances_of_other_languages_are_refused(release, admin, client):
    client.force_login(admin)
    table = SimpleUploadedFile("d.csv", b"a,b,d\nfi,hu,1\n")
    page = client.post("/releases/distances/", {"level": "language", "source": "x", "table": table})
    assert "no distance between two of the pool’s 3" in words(page)
    assert not Distances.objects.exists()
