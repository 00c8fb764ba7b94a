"""Runs the real `everroad export` in a folder of its own, on a few roads that tests share."""

import csv
import json
import subprocess
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
EVERROAD = ROOT / "build/release/bin/everroad"

Table = dict[str, Any]

# Its control points are (0, 0, 0), (0, 0, 40), (60, 8, 100) and (100, 8, 100): a climb to the left.
BEND: Table = {
    "points": [
        {"handle_out": {"z": 40}},
        {"x": 100, "y": 8, "z": 100, "handle_in": {"x": -40}},
    ]
}
STRAIGHT: Table = {"points": [{"bezier_to_next": False}, {"z": 100}]}
CIRCUIT: Table = {
    "closed_loop": True,
    "tile_length_m": 10,
    "points": [
        {"handle_in": {"z": -50}, "bezier_to_next": False},
        {"z": 200, "handle_out": {"z": 70}},
        {"x": 120, "y": 15, "z": 310, "handle_in": {"x": -60}, "handle_out": {"x": 80}},
        {"x": 260, "y": -3, "z": 120, "handle_in": {"z": 90}, "handle_out": {"z": -90}},
        {"x": 110, "z": -100, "handle_in": {"x": 70}, "handle_out": {"x": -60}},
    ],
}
# Corners of 90, 135 and 135 degrees.
TRIANGLE: Table = {
    "closed_loop": True,
    "points": [place | {"bezier_to_next": False} for place in ({"x": 0}, {"z": 200}, {"x": 200})],
}
WINDING_HIGHWAY: Table = {"min_curve_deg": 15, "max_curve_deg": 40, "straighten_within_m": 0}
WIDE: Table = {"forward": 2, "oncoming": 1, "median_m": 2, "shoulder_m": 1.5}
ONE_WAY: Table = {"forward": 2, "oncoming": 0}


class ExportTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def command(self, scenario: Table, name: str, *options: str) -> list[str]:
        (self.folder / "scenario.json").write_text(json.dumps(scenario))
        return [str(EVERROAD), "export", "scenario.json", f"--output={name}", *options]

    def execute(self, command: Sequence[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=120)

    def export(self, scenario: Table, name: str, *options: str) -> Path:
        outcome = self.execute(self.command(scenario, name, *options))
        self.assertEqual((outcome.returncode, outcome.stdout, outcome.stderr), (0, "", ""))
        return self.folder / name

    def traffic_in_lanes(self) -> list[dict[str, float]]:
        """Where vehicles are seen to drive, in the scenario that was last exported."""
        options = ["--ticks=1200", "--trace=trace.csv", "--trace-every=30"]
        outcome = self.execute([str(EVERROAD), "run", "scenario.json", *options])
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        with (self.folder / "trace.csv").open() as trace:
            return [
                {key: float(row[key]) for key in ("x", "y", "z", "heading")}
                for row in csv.DictReader(trace)
                if row["kind"] == "car" and row["lane"] and not row["change_lane"]
            ]

    def assert_near(
        self, actual: Sequence[float], expected: Sequence[float], within: float = 1e-6
    ) -> None:
        if not all(
            abs(got - wanted) <= within for got, wanted in zip(actual, expected, strict=True)
        ):
            self.fail(f"{actual} is not {expected}")
