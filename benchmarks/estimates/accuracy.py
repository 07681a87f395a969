"""Sets estimates beside real timings. docs/reference/estimates.md has the method.

    accuracy.py measure CARD [NAME...]   on that card: time and estimate, and add the rows to CARD.json
    accuracy.py estimate CARD [NAME...]  anywhere: estimate again, and keep the timings
    accuracy.py publish                  rewrite the manual's table and plot

A name is an exercise, a chapter, or `kernels` for the programs in this folder. With none, all are taken.
"""

import argparse
import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from report import HERE, ROOT, Row, load, publish, save

PROGRAMS = ("development", "held_out_memory", "held_out_arithmetic")
ROUNDS = 9


def warpwise(*arguments: str) -> str:
    program = os.environ.get("WARPWISE", str(ROOT / "warpwise"))
    outcome = subprocess.run([program, *arguments], cwd=ROOT, check=False, capture_output=True, text=True)
    if outcome.returncode != 0:
        raise SystemExit(outcome.stderr)
    return outcome.stdout


def times_in(output: str) -> dict[str, float]:
    return {name: float(ms) / 1000 for ms, _, name in (line.partition(" ") for line in output.splitlines())}


def estimate_kernels(program: str, card: str) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        output = warpwise("run", str(HERE / f"{program}.cu"), "--estimate", "--card", card, "--report", str(report))
        parts = json.loads(report.read_text())["estimate"]["parts"]

    launches = [part for part in parts if "floors" in part and not part["name"].startswith("set_up")]
    group = "development" if program == "development" else "kernels"
    return [
        Row(group, name, part["seconds"], part["least_seconds"], part["most_seconds"], part["limit"])
        for name, part in zip(times_in(output), launches, strict=True)
    ]


def kernel_rows(card: str, known: dict[str, Row], measures: bool) -> list[Row]:
    with ThreadPoolExecutor() as pool:
        rows = [row for found in pool.map(lambda program: estimate_kernels(program, card), PROGRAMS) for row in found]

    times = {name: row.measured for name, row in known.items()}
    for program in PROGRAMS if measures else ():
        times |= times_in(warpwise("run", str(HERE / f"{program}.cu"), "--backend", "gpu", "--", str(ROUNDS)))
    for row in rows:
        row.measured = times.get(row.name)
    return rows


def answer_row(entry: dict[str, Any], known: dict[str, Row], measures: bool) -> Row:
    name = f"{entry['id']}: {entry['answer']}"
    estimate = entry["estimate"]
    seconds = estimate["seconds"]
    work = seconds * estimate["rate"]
    group = "development" if entry["answer"] == "reference" else "answers"
    row = Row(group, name, seconds, work / estimate["high"], work / estimate["low"], estimate["limit"])
    row.verdict = estimate["verdict"]

    if measures:
        row.measured = work / entry["timings"][0]["rate"] if "timings" in entry else None
        was_slow = "timings" in entry or "x the speed of" in entry["message"] or "x as long" in entry["message"]
        row.status = "wrong-result" if entry["status"] == "failed" and not was_slow else entry["status"]
    elif name in known:
        row.measured, row.status = known[name].measured, known[name].status
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["measure", "estimate", "publish"])
    parser.add_argument("card", nargs="?", default="h200")
    parser.add_argument("names", nargs="*")
    arguments = parser.parse_args()
    if arguments.action == "publish":
        publish()
        return

    known = load(arguments.card)
    measures = arguments.action == "measure"
    exercises = [name for name in arguments.names if name != "kernels"]
    rows = kernel_rows(arguments.card, known, measures) if "kernels" in arguments.names or not arguments.names else []

    if exercises or not arguments.names:
        entries = json.loads(warpwise("bench", *exercises, "--estimate", "--card", arguments.card, "--json"))["answers"]
        rows += [answer_row(entry, known, measures) for entry in entries if "estimate" in entry]
    save(arguments.card, known | {row.name: row for row in rows})


if __name__ == "__main__":
    main()
