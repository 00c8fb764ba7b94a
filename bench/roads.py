"""Times edits, builds and exports of long splines."""

import json
import math
import os
import tempfile
from pathlib import Path

from output import describe_machine, print_table, progress
from process import CORES, run

SIZES = (1000, 10_000, 100_000)
ENDINGS = (".glb", ".obj", ".svg", ".xodr")
REPETITIONS = 3


def print_edits(sim_bench: Path) -> None:
    report = run(sim_bench, "--benchmark_filter=^edit/", "--benchmark_format=json").output
    times: dict[str, dict[str, str]] = {}
    for result in json.loads(report)["benchmarks"]:
        _, change, points, curved, _ = result["name"].split("/")
        road = f"ms, {int(points):,} {'points' if curved == '1' else 'corners'}"
        times.setdefault(change, {})[road] = f"{result['cpu_time']:,.2f}"
    columns = next(iter(times.values()))
    print_table(("change", *columns), *((change, *row.values()) for change, row in times.items()))


def write_long_road(path: Path, points: int) -> None:
    """The road of `scenes::long_road`."""
    with path.open("w") as file:
        file.write("[spline]\npoints = [\n")
        for point in range(points):
            phase = 2 * math.pi * (point % 155) / 155
            x, y = 40 * math.sin(5 * phase), 5 * math.sin(2 * phase)
            file.write(f"  {{ x = {x:.3f}, y = {y:.3f}, z = {30 * point} }},\n")
        file.write("]\n")


def print_exports(everroad: Path) -> None:
    rows = {ending: [f"export to `{ending}`"] for ending in ENDINGS}
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "road.toml")
        for points in SIZES:
            progress(f"Exports of {points:,} points")
            write_long_road(scenario, points)
            for ending, row in rows.items():
                command = (everroad, "export", scenario, "-o", scenario.with_suffix(ending))
                best = min((run(*command) for _ in range(REPETITIONS)), key=lambda one: one.cpu_s)
                row.append(f"{1000 * best.cpu_s:,.0f} ms, {best.peak_mb:,.0f} MB")
    print_table(("command", *(f"{points:,} points" for points in SIZES)), *rows.values())


def report(sim_bench: Path, everroad: Path) -> None:
    os.sched_setaffinity(0, {max(CORES)})
    print(f"One core of {describe_machine()}.")
    progress("Edits")
    print_edits(sim_bench)
    print_exports(everroad)
