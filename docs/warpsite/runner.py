"""Runs jobs on every core, and keeps their transcripts under keys made of all that went into them."""

import hashlib
import json
import os
import subprocess
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

from .errors import SiteError
from .shell import Shell, Step, Transcript


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def compiler_version() -> str:
    try:
        return subprocess.check_output(["g++", "-dumpfullversion"], text=True).strip()
    except OSError as error:
        raise SiteError("an example must be run, which needs g++: `./warpwise doctor` installs it") from error


@dataclass(frozen=True)
class Tools:
    warpwise: Path
    seconds: float = 180

    @property
    def runtime(self) -> Path:
        return self.warpwise.parent.parent / "lib" / "warpwise"

    def shell(self, folder: Path, *hidden: Path) -> Shell:
        return Shell(folder, self.seconds, (*hidden, self.runtime))

    @cached_property
    def grader_digest(self) -> str:
        # The launcher builds the grader only if the site turns out to need it.
        if launcher := os.environ.get("WARPWISE_LAUNCHER"):
            subprocess.run([launcher, "--version"], stdout=subprocess.DEVNULL, check=False)
        if not self.warpwise.is_file():
            raise SiteError("this needs the grader: use `./warpwise site`, or set WARPWISE to the built program")
        files = [self.warpwise, *sorted(path for path in self.runtime.rglob("*") if path.is_file())]
        return digest([hashlib.sha256(path.read_bytes()).hexdigest() for path in files])


class Job(Protocol):
    """Its `repr` holds every input, the contents of files included."""

    @property
    def uses_grader(self) -> bool: ...

    def perform(self, tools: Tools) -> Transcript:
        """Raises SiteError unless things go as the chapter says."""


class Runner:
    def __init__(self, tools: Tools, cache: Path) -> None:
        self._tools = tools
        self._cache = cache
        self._pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
        self._started: dict[str, Future[Transcript]] = {}

    @cached_property
    def _salt(self) -> str:
        own_code = [Path(__file__).with_name(name).read_bytes() for name in ("shell.py", "programs.py", "verdicts.py")]
        return digest(own_code, compiler_version())

    def start(self, job: Job) -> str:
        """Returns a key to ask for the result with."""
        key = digest(job, self._salt, job.uses_grader and self._tools.grader_digest)
        if key not in self._started:
            self._started[key] = self._pool.submit(self._fetch, job, self._cache / f"{key}.json")
        return key

    def result(self, key: str) -> Transcript:
        return self._started[key].result()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _fetch(self, job: Job, entry: Path) -> Transcript:
        if entry.exists():
            return [Step(**step) for step in json.loads(entry.read_text())]
        transcript = job.perform(self._tools)
        self._cache.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=self._cache, delete=False) as draft:
            json.dump([asdict(step) for step in transcript], draft)
        Path(draft.name).replace(entry)
        return transcript
