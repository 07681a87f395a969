"""Builds the course's website. `python -m warpsite` is the command, and `warpsite.extension` its Sphinx extension."""
