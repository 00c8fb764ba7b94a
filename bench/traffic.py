"""Runs sim_bench and SUMO on one core."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import sumo_ring
from output import describe_machine, print_table, progress, verdict
from process import CORES, Throughput, run

REPETITIONS = 5
SUMO_REPETITIONS = 3

RING = "Ring of 1,000"
BIG_RING = "Ring of 10,000"
HUGE_RING = "Ring of 1,000,000"
SUMO = "SUMO, ring of 1,000"
FASTEST_SUMO = "SUMO, ring of 1,000, deciding once a second"
BIG_SUMO = "SUMO, ring of 10,000"
FASTEST_BIG_SUMO = "SUMO, ring of 10,000, deciding once a second"
HIGHWAYS = {
    "Default highway, 60 Hz": "default_highway/hz:60",
    "Default highway, 10 Hz": "default_highway/hz:10",
    "Three-lane highway, 60 Hz": "three_lane_highway/hz:60",
    "Three-lane highway, 10 Hz": "three_lane_highway/hz:10",
}

SPLINES = {
    "Spline of 1,000": "spline/1000/100/1000",
    "Spline of 1,000, a point every 10 m": "spline/1000/10/1000",
    "Spline of 1,000, all bends": "spline/1000/30/330",
}
BIG_SPLINE = "Spline of 10,000"

# The rate of one scene, over that of another, should be at least this.
RATIO_GOALS: list[tuple[str, str, float | None]] = [
    (RING, SUMO, 150),
    (BIG_RING, BIG_SUMO, 150),
    (RING, FASTEST_SUMO, None),
    (BIG_RING, FASTEST_BIG_SUMO, None),
    *((highway, RING, 0.5) for highway in HIGHWAYS),
    (HUGE_RING, BIG_RING, 0.5),
    *((spline, RING, 0.8) for spline in SPLINES),
    (BIG_SPLINE, BIG_RING, 0.8),
]
HUGE_RING_GOAL_MB = 512


def median(results: Iterable[Throughput]) -> Throughput:
    ranked = sorted(results, key=lambda result: result.updates_per_s)
    return ranked[len(ranked) // 2]


def run_ours(sim_bench: Path, pattern: str) -> tuple[dict[str, Any], float]:
    """Google Benchmark's report, and the peak memory of its process."""
    finished = run(sim_bench, f"--benchmark_filter={pattern}", "--benchmark_format=json")
    return json.loads(finished.output), finished.peak_mb


def measure_ours(sim_bench: Path, name: str) -> Throughput:
    report, peak_mb = run_ours(sim_bench, f"^{name}$")
    [result] = report["benchmarks"]
    return Throughput(result["updates"], result["vehicles"], result["speed_mps"], peak_mb)


def measure_scenes(sim_bench: Path) -> dict[str, Throughput]:
    results = {}
    big = {BIG_RING: "ring/10000", BIG_SPLINE: "spline/10000/100/1000"}
    for label, name in {RING: "ring/1000", **SPLINES, **big, **HIGHWAYS}.items():
        progress(label)
        results[label] = median(measure_ours(sim_bench, name) for _ in range(REPETITIONS))
    progress(HUGE_RING)
    results[HUGE_RING] = measure_ours(sim_bench, "ring/1000000")
    for label, vehicles, decide_every_s, repetitions in (
        (SUMO, 1000, sumo_ring.STEP_S, SUMO_REPETITIONS),
        (FASTEST_SUMO, 1000, 1, SUMO_REPETITIONS),
        (BIG_SUMO, 10_000, sumo_ring.STEP_S, 1),
        (FASTEST_BIG_SUMO, 10_000, 1, 1),
    ):
        progress(label)
        runs = (sumo_ring.measure(vehicles, decide_every_s) for _ in range(repetitions))
        results[label] = median(runs)
    return results


def print_goals(scenes: dict[str, Throughput]) -> None:
    rows = []
    for label, against, goal in RATIO_GOALS:
        ratio = scenes[label].updates_per_s / scenes[against].updates_per_s
        judged = ("", "") if goal is None else (f"at least {goal}", verdict(ratio >= goal))
        rows.append((label, against, f"{ratio:.2f} times", *judged))
    peak_mb = scenes[HUGE_RING].peak_mb
    judged = (f"under {HUGE_RING_GOAL_MB}", verdict(peak_mb < HUGE_RING_GOAL_MB))
    rows.append((f"{HUGE_RING}, peak memory", "", f"{peak_mb:.0f} MB", *judged))
    print_table(("scene", "against", "measured", "goal", "result"), *rows)


def print_scenes(scenes: dict[str, Throughput]) -> None:
    print_table(
        ("scene", "M updates per CPU second", "mean vehicles", "final mean speed, m/s"),
        *(
            (
                label,
                f"{s.updates_per_s / 1e6:.2f}",
                f"{s.vehicles:,.0f}",
                f"{s.final_speed_mps:.1f}",
            )
            for label, s in scenes.items()
        ),
    )


def print_calls(benchmarks: list[dict[str, Any]]) -> None:
    times: dict[str, dict[str, str]] = {}
    for result in benchmarks:
        _, call, pool = result["name"].replace("pool:", "").split("/")
        times.setdefault(call, {})[f"ns, {pool} segments"] = f"{result['cpu_time']:,.0f}"
    columns = next(iter(times.values()))
    print_table(("call", *columns), *((call, *row.values()) for call, row in times.items()))


def report(sim_bench: Path) -> None:
    os.sched_setaffinity(0, {max(CORES)})
    machine = describe_machine()
    scenes = measure_scenes(sim_bench)
    progress("Copies and queries")
    calls, _ = run_ours(sim_bench, "^call/")

    print(f"One core of {machine}.")
    print(f"Everroad built by {calls['context']['compiler']}; SUMO {sumo_ring.version()}.")
    print_goals(scenes)
    print_scenes(scenes)
    print_calls(calls["benchmarks"])
