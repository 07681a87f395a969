"""The course's own site, which scripts/test-site.sh builds before the tests start."""

import html
import re
from pathlib import Path

from warpsite.__main__ import BUILD
from warpsite.course import REPOSITORY, Course

COURSE = Course(REPOSITORY)
SITE = BUILD / "site"
PAGES = sorted(str(path.relative_to(SITE)) for path in SITE.rglob("*.html"))


def text_of(page: Path) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", page.read_text()))
