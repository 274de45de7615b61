import io
import tracemalloc
import zipfile

import numpy as np
import pytest

from analysis.base.errors import InputError
from analysis.release import file as release_files
from analysis.release.file import DAMAGED, Release
from analysis.release.loading import load_release, reference


@pytest.fixture(scope="module")
def small():
    """The reference's results without their long parts, and three samples."""
    results = reference().results.model_copy(update={"fits": [], "controls": [], "atlas": None})
    contents = reference().contents.model_copy(update={"results": results})
    samples = {name: draws[:2] for name, draws in list(reference().samples.items())[:3]}
    return Release(contents, samples)


def is_refused(content, whole):
    """Damage to a byte that nothing reads, such as a date, must leave the release as it was."""
    try:
        found = Release.from_bytes(content)
    except InputError as error:
        message = str(error)
    else:
        assert found.contents == whole.contents
        np.testing.assert_equal(found.samples, whole.samples)
        return False
    assert message == DAMAGED or "than the limit of" in message
    return True


def flipped(content, place, bit):
    return content[:place] + bytes([content[place] ^ 1 << bit]) + content[place + 1 :]


@pytest.mark.slow
def test_any_flipped_bit_of_the_directory_is_refused_or_changes_nothing(small):
    content = small.to_bytes()
    places = range(content.index(b"PK\x01\x02"), len(content))
    refusals = [is_refused(flipped(content, p, bit), small) for p in places for bit in (0, 3, 6)]
    assert sum(refusals) > len(refusals) / 2


def test_flipped_bits_anywhere_are_refused_or_change_nothing(small):
    content = small.to_bytes()
    random = np.random.default_rng(0)
    places = [*range(100), *random.integers(len(content), size=300)]
    refusals = [is_refused(flipped(content, p, random.integers(8)), small) for p in places]
    assert sum(refusals) > 300


def test_a_file_that_is_cut_short_is_refused_with_its_name(small, tmp_path):
    content = small.to_bytes()
    ends = [0, len(content) - 1, *np.random.default_rng(0).integers(len(content), size=100)]
    assert all(is_refused(content[:end], small) for end in ends)
    (path := tmp_path / "cut.npz").write_bytes(content[:-30])
    with pytest.raises(InputError, match=r"cut\.npz: It is damaged"):
        load_release(path)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_member_that_understates_its_size_is_not_expanded(method):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        archive.writestr("contents.npy", bytes(20 * 10**6))
        archive.filelist[0].file_size = 1000
    tracemalloc.start()
    with pytest.raises(InputError, match="It is damaged"):
        Release.from_bytes(file.getvalue())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**6


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_JSON_BYTES"])
def test_a_file_that_declares_too_much_is_refused_by_the_limit(small, limit, monkeypatch):
    monkeypatch.setattr(release_files, limit, 1000)
    with pytest.raises(InputError, match="than the limit of"):
        Release.from_bytes(small.to_bytes())
