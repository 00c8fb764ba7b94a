"""The example client against the real server."""

import json
import math
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from everroad.v1 import play_pb2 as play

from drive import Game
from stream import EndedError, Stream
from timeline import DELAY_S, Pose, Timeline

ROOT = Path(__file__).parents[2]
BIN = ROOT / "build/release/bin"
PATIENCE_S = 60

BENDS = """
seed = 1
highway = {origin_shift_m = 200, straighten_within_m = 0, min_curve_deg = 20, max_curve_deg = 30}
traffic = {density_per_lane_km = 0}
"""
FLIP = """
highway = {min_curve_deg = 0, max_curve_deg = 0}
script = [{tick = 1, flip_handedness = {}}]
"""
LARGE_VIEW = """
lanes = {forward = 4, oncoming = 4}
highway = {pool_size = 60}
traffic = {density_per_lane_km = 25}
"""


class ServedTest(unittest.TestCase):
    def serve(self, scenario: str, *options: str) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "scenario.toml").write_text(scenario)
        ready = folder / "ready.json"
        listen = ["--grpc=127.0.0.1:0", "--http=127.0.0.1:0", f"--ready-file={ready}"]
        command = [f"{BIN}/everroad", "serve", "scenario.toml", "--log-level=error", *listen]
        server = self.enterContext(subprocess.Popen([*command, *options], cwd=folder))
        self.addCleanup(server.kill)
        self.until(ready.exists)
        self.addresses = json.loads(ready.read_text())
        self.url = f"ws://{self.addresses['http']}/play"

    def ctl(self, *arguments: str) -> list[dict[str, Any]]:
        command = [f"{BIN}/everroadctl", f"--server={self.addresses['grpc']}", *arguments]
        return [json.loads(line) for line in subprocess.check_output(command).splitlines()]

    def until(self, done: Callable[[], object], each: Callable[[], object] = lambda: None) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while not done():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.002)
            each()

    def join(self) -> Game:
        game = Game(self.url, "default")
        self.addCleanup(game.stream.leave)
        return game

    def step(self, game: Game, ticks: int) -> None:
        tick = self.ctl("step", str(ticks))[0]["tick"]
        self.until(lambda: game.frame.tick == tick, game.update)

    def test_it_steers_through_bends_and_origin_shifts(self) -> None:
        self.serve(BENDS, "--lock-step")
        game = self.join()
        self.until(lambda: game.frame.frame, game.update)
        most_heading = 0.0
        for _ in range(120):
            self.step(game, 12)
            most_heading = max(most_heading, abs(game.frame.car.heading_rad))
            [car] = self.ctl("vehicle", str(game.stream.welcome.vehicle))
            self.assertEqual(car["vehicle"]["lane_state"]["lane"], 0)
        self.assertGreater(most_heading, 0.1)
        self.assertGreaterEqual(game.stream.status.origin_m.z, 400)

    def test_it_holds_the_vehicles_of_a_view_that_comes_in_parts(self) -> None:
        self.serve(LARGE_VIEW, "--lock-step")
        game = self.join()
        self.until(lambda: game.frame.whole_view, game.update)
        self.assertGreater(game.frame.ByteSize(), 60_000)
        for _ in range(5):
            self.step(game, 3)
        poses = game.vehicles()
        there = [car for car in self.ctl("vehicles") if car["segment"] in game.stream.segments]
        self.assertEqual(poses.keys(), {car["id"] for car in there})
        for car in there:
            self.assertLess(math.dist(poses[car["id"]][:3], car["position_m"].values()), 0.01)

    def test_it_gets_its_seat_back_after_a_cut(self) -> None:
        self.serve("")
        game = self.join()
        self.until(lambda: game.frame.last_input, game.update)
        first, last_input = game.stream.welcome, game.frame.last_input
        assert game.stream.socket
        game.stream.socket.socket.shutdown(socket.SHUT_RDWR)
        self.until(lambda: game.stream.welcome is not first, game.update)
        self.assertEqual(game.stream.welcome.start, play.START_RESUMED)
        self.assertEqual(game.stream.welcome.vehicle, first.vehicle)
        self.until(lambda: game.frame.last_input > last_input + 50, game.update)

    def test_it_takes_the_new_lanes_after_a_flip(self) -> None:
        self.serve(FLIP, "--lock-step")
        game = self.join()
        self.until(lambda: game.frame.frame, game.update)
        for offset_m in (-1.75, 1.75):
            offsets_m = {segment.lanes[0].offset_m for segment, _ in game.stream.segments.values()}
            self.assertEqual(offsets_m, {offset_m})
            self.assertEqual(game.vehicles()[game.stream.welcome.vehicle].x > 0, offset_m > 0)
            self.step(game, 3)

    def test_it_says_why_it_cannot_join(self) -> None:
        self.serve("")
        stream = Stream(self.url, play.Open(world="nowhere"))
        with self.assertRaisesRegex(EndedError, "nowhere"):
            self.until(lambda: list(stream.frames()))

    def test_the_program_draws_its_car(self) -> None:
        self.serve("")
        command = [sys.executable, f"{ROOT}/examples/python/drive.py", f"--url={self.url}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
            assert program.stdout
            drawn = any("@" in line and "|" in line for line in program.stdout)
            program.kill()
        self.assertTrue(drawn)


class TimelineTest(unittest.TestCase):
    def test_it_goes_between_frames_the_short_way_round_but_not_across_a_respawn(self) -> None:
        timeline = Timeline()
        timeline.add(5.00, {1: Pose(0, 0, 1e9, 3.1), 2: Pose(0, 0, 0, 0)}, now_s=100.00)
        timeline.add(5.05, {1: Pose(0, 0, 1e9 + 1, -3.1), 2: Pose(0, 0, 90, 0)}, now_s=100.05)
        poses = timeline.poses(100.025 + DELAY_S)
        self.assertAlmostEqual(poses[1].z, 1e9 + 0.5, places=5)
        self.assertAlmostEqual(poses[1].heading, math.pi)
        self.assertEqual(poses[2].z, 90)

    def test_it_does_not_go_across_a_change_of_road(self) -> None:
        timeline = Timeline()
        timeline.add(5.00, {1: Pose(-1.75, 0, 0, 0)}, now_s=100.00)
        timeline.add(5.05, {1: Pose(1.75, 0, 1, 0)}, now_s=100.05, cut=True)
        self.assertEqual(timeline.poses(100.025 + DELAY_S)[1].x, 1.75)
