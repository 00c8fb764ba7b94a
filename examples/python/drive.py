"""Joins a world, steers along the slow lane, and draws the road from above in the terminal."""

import argparse
import math
import sys
import time
from collections.abc import Iterator

from everroad.v1 import play_pb2 as play
from everroad.v1.command_pb2 import JoinPlayer
from everroad.v1.player_pb2 import DRIVING_MODE_FREE
from websockets.exceptions import WebSocketException

from stream import EndedError, Stream
from timeline import Pose, Poses, Timeline

SPEED_MPS = 20
LOOK_AHEAD_M = 25
DRAW_PERIOD_S = 1 / 30
COLUMNS, COLUMN_M = 78, 0.7
ROWS, ROW_M = 22, 5


class Game:
    def __init__(self, url: str, world: str) -> None:
        join = JoinPlayer(name="Python", mode=DRIVING_MODE_FREE, lane=0)
        self.stream = Stream(url, play.Open(world=world, join=join))
        self.timeline = Timeline()
        self.frame = play.PlayResponse()

    def update(self) -> None:
        for frame in self.stream.frames():
            self.frame = frame
            world_s = frame.tick / self.stream.welcome.scenario.tick_rate_hz
            self.timeline.add(world_s, self.vehicles(), time.monotonic(), cut=frame.road_changed)
        if self.frame.HasField("car"):
            self.stream.drive(self.steer(self.frame.car))

    def vehicles(self) -> Poses:
        poses = {}
        for segment, decoder in self.stream.segments.values():
            anchor = segment.anchor_m
            for vehicle in decoder.vehicles:
                x, y, z, heading, _pitch, _speed = vehicle.quantities()
                poses[vehicle.id] = Pose(anchor.x + x, anchor.y + y, anchor.z + z, heading)
        return poses

    def lane_line(self, lane: int, side: float = 0) -> Iterator[tuple[float, float]]:
        """Absolute x and z along a lane's middle, or with `side` 0.5 or -0.5, its edges."""
        for segment, _ in self.stream.segments.values():
            left_m = segment.lanes[lane].offset_m + side * segment.lanes[lane].width_m
            for point in segment.centre_line:
                heading = math.atan2(point.direction.x, point.direction.z)
                yield (
                    segment.anchor_m.x + point.position_m.x + left_m * math.cos(heading),
                    segment.anchor_m.z + point.position_m.z - left_m * math.sin(heading),
                )

    def steer(self, car: play.Car) -> play.Input:
        """A game would read the keys here."""
        x, z, heading = car.position_m.x, car.position_m.z, car.heading_rad
        ahead = x + LOOK_AHEAD_M * math.sin(heading), z + LOOK_AHEAD_M * math.cos(heading)
        aim = min(self.lane_line(0), key=lambda point: math.dist(point, ahead))
        turn = math.atan2(aim[0] - x, aim[1] - z) - heading
        curvature = 2 * math.sin(turn) / LOOK_AHEAD_M
        too_slow_mps = SPEED_MPS - math.hypot(car.velocity_mps.x, car.velocity_mps.z)
        return play.Input(
            steering=max(-1, min(curvature / max(car.handling.lock_per_m, 1e-6), 1)),
            throttle=max(0, min(too_slow_mps / 2, 1)),
        )

    def draw(self) -> str:
        poses = self.timeline.poses(time.monotonic())
        own = self.stream.welcome.vehicle
        if own not in poses:
            return "Joining"
        cells = [[" "] * COLUMNS for _ in range(ROWS)]

        def plot(x: float, z: float, mark: str) -> None:
            # With +Z up the screen, +X is to the left.
            column = COLUMNS // 2 - round((x - poses[own].x) / COLUMN_M)
            row = ROWS * 3 // 4 - round((z - poses[own].z) / ROW_M)
            if 0 <= column < COLUMNS and 0 <= row < ROWS:
                cells[row][column] = mark

        lanes = self.stream.welcome.scenario.lanes
        for lane in range(lanes.forward + lanes.oncoming):
            for x, z in (*self.lane_line(lane, 0.5), *self.lane_line(lane, -0.5)):
                plot(x, z, "|")
        for pose in poses.values():
            plot(pose.x, pose.z, "^" if math.cos(pose.heading) > 0 else "v")
        plot(poses[own].x, poses[own].z, "@")

        origin = self.stream.status.origin_m
        caption = f"{poses[own].z - origin.z:.0f} m from the origin at z = {origin.z:.0f}"
        return "\n".join([*map("".join, cells), caption if self.stream.socket else "Reconnecting"])


def play_for(game: Game, seconds: float) -> None:
    end_s = time.monotonic() + seconds
    try:
        while time.monotonic() < end_s:
            game.update()
            print(f"\x1b[H{game.draw()}\x1b[J", flush=True)
            time.sleep(DRAW_PERIOD_S)
    finally:
        game.stream.leave()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", default="ws://127.0.0.1:8080/play")
    parser.add_argument("--world", default="default")
    parser.add_argument("--seconds", type=float, default=math.inf)
    arguments = parser.parse_args()
    try:
        play_for(Game(arguments.url, arguments.world), arguments.seconds)
    except (OSError, WebSocketException, EndedError) as error:
        sys.exit(f"{arguments.url}: {error}")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
