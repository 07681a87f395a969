from pathlib import Path

import pytest

from real_site import SITE
from toy_course import ToyCourse


@pytest.fixture
def toy(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> ToyCourse:
    return ToyCourse(tmp_path, capsys)


@pytest.fixture(scope="session")
def site() -> Path:
    assert (SITE / "index.html").exists(), "build the site first, as scripts/test-site.sh does"
    return SITE
