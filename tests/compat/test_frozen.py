"""What holds for every release's folder."""

import hashlib
from pathlib import Path

import pytest

from compat.offered import offered

HERE = Path(__file__).parent
CHECKSUMS = {"1.0": "32a969397a3a0437", "1.1": "81af4e58739f6688", "1.2": "cec87cff69e88c2e"}

pytestmark = pytest.mark.parametrize("release", CHECKSUMS)


def test_the_frozen_files_are_as_released(release):
    paths = (HERE / release).rglob("*")
    files = [path for path in paths if path.is_file() and path.suffix != ".pyc"]
    digest = hashlib.sha256(b"".join(sorted(path.read_bytes() for path in files)))
    assert digest.hexdigest()[:16] == CHECKSUMS[release]


def test_every_name_that_it_offered_is_still_there(release):
    names = (HERE / release / "offered.txt").read_text(encoding="utf-8").splitlines()
    assert set(names) - set(offered()) == set()
