"""What the directives share."""

from pathlib import Path

from docutils import nodes
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from .course import Course
from .errors import SiteError

logger = logging.getLogger(__name__)


class CourseDirective(SphinxDirective):
    """Reports a SiteError at the directive's line, and lets the build go on to find the others."""

    def build(self) -> list[nodes.Node]:
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        try:
            return self.build()
        except SiteError as error:
            logger.error("%s: %s", self.label, error, location=self.get_location())
            return []

    @property
    def label(self) -> str:
        return " ".join([f"{{{self.name}}}", *self.arguments])

    @property
    def course(self) -> Course:
        return Course(Path(self.config.course_root))

    @property
    def folder(self) -> Path:
        """A chapter's page has the same path in the site as in the course."""
        return (self.course.root / self.env.docname).parent

    def file(self, name: str) -> Path:
        path = (self.folder / name).resolve()
        if not path.is_file():
            raise SiteError(f"there is no file {name}")
        if not any(path.is_relative_to(self.course.root / folder) for folder in ("chapters", "include")):
            raise SiteError("only files in chapters/ and include/ can be shown")
        return path
