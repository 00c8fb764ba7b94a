"""Turns 20 frames a second into smooth motion, by drawing a little in the past."""

import math
from collections import deque
from typing import NamedTuple

DELAY_S = 0.1
# No vehicle goes so fast: it has respawned, or been moved.
TELEPORT_MPS = 200


class Pose(NamedTuple):
    """Absolute, so an origin shift changes nothing here."""

    x: float
    y: float
    z: float
    heading: float


Poses = dict[int, Pose]


def between(old: Pose, new: Pose, share: float) -> Pose:
    turn = math.remainder(new.heading - old.heading, math.tau)
    x, y, z = (a + share * (b - a) for a, b in zip(old[:3], new[:3], strict=True))
    return Pose(x, y, z, old.heading + share * turn)


class Timeline:
    def __init__(self) -> None:
        self._frames: deque[tuple[float, Poses, bool]] = deque(maxlen=64)
        self._clock_offset_s = math.inf

    def add(self, world_s: float, poses: Poses, now_s: float, *, cut: bool = False) -> None:
        """With `cut`, these poses do not follow on from the last."""
        error_s = now_s - world_s - self._clock_offset_s
        if abs(error_s) > 0.5:
            self._frames.clear()
            self._clock_offset_s = now_s - world_s
        else:
            self._clock_offset_s += 0.05 * error_s
        self._frames.append((world_s, poses, cut))

    def poses(self, now_s: float) -> Poses:
        """Empty until the first frame."""
        at_s = now_s - self._clock_offset_s - DELAY_S
        while len(self._frames) > 1 and self._frames[1][0] <= at_s:
            self._frames.popleft()
        if not self._frames:
            return {}
        old_s, old, _ = self._frames[0]
        if len(self._frames) == 1 or at_s < old_s:
            return old
        new_s, new, cut = self._frames[1]
        if cut:
            return new
        reach_m = TELEPORT_MPS * (new_s - old_s)
        return {
            vehicle: between(old[vehicle], pose, (at_s - old_s) / (new_s - old_s))
            if vehicle in old and math.dist(old[vehicle][:3], pose[:3]) < reach_m
            else pose
            for vehicle, pose in new.items()
        }
