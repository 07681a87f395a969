"""The one exception that is shown to an author as a message rather than as a traceback."""


class SiteError(Exception):
    """Something in the course's files, or in the command line, needs mending."""
