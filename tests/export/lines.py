"""Where lanes should be, from the Bezier formula, and how far other points are from them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from operator import mul

from exporting import Table
from readers import Vector

Line = Sequence[Vector]
CELL_M = 2


def vector_of(table: Table) -> Vector:
    return tuple(table.get(axis, 0) for axis in "xyz")


def mix(weights: Sequence[float], points: Sequence[Vector]) -> Vector:
    return tuple([sum(map(mul, weights, values)) for values in zip(*points, strict=True)])


def controls_of(spline: Table) -> Iterator[list[Vector]]:
    """Of each span. A handle that is left out must be on a straight line with a straight span."""
    points = spline["points"]
    for start, end in pairwise(points + points[:1] if spline.get("closed_loop") else points):
        a, d = vector_of(start), vector_of(end)
        if start.get("bezier_to_next", True):
            b = mix((1, 1), (a, vector_of(start["handle_out"])))
            yield [a, b, mix((1, 1), (d, vector_of(end["handle_in"]))), d]
        else:
            yield [a, mix((2 / 3, 1 / 3), (a, d)), mix((1 / 3, 2 / 3), (a, d)), d]


def bezier(controls: Sequence[Vector], t: float) -> Vector:
    s = 1 - t
    return mix((s**3, 3 * s * s * t, 3 * s * t * t, t**3), controls)


def spline_line(spline: Table, offset_m: float, steps: int = 300) -> Line:
    """The line that far to the left of the centre line."""
    line = []
    for controls, step in product(controls_of(spline), range(steps + 1)):
        t = step / steps
        x, y, z = bezier(controls, t)
        dx, _, dz = mix((1, -1), (bezier(controls, t + 1e-6), bezier(controls, t - 1e-6)))
        scale = offset_m / math.hypot(dx, dz)
        line.append((x + dz * scale, y, z - dx * scale))
    return line


def ring_line(length_m: float, offset_m: float) -> Line:
    """A ring begins at -X, and turns left about the origin."""
    radius = length_m / math.tau - offset_m
    angles = (math.tau * step / 1000 for step in range(1001))
    return [(-radius * math.cos(angle), 0, radius * math.sin(angle)) for angle in angles]


class Lines:
    """Lines that each run one way."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.cells: dict[tuple[float, float], set[tuple[Vector, Vector]]] = defaultdict(set)
        for line in lines:
            for a, b in pairwise(line):
                steps = math.ceil(math.dist(a, b) / CELL_M - 1e-6)
                for step in range(steps):
                    x, _, z = mix((1 - (step + 0.5) / steps, (step + 0.5) / steps), (a, b))
                    self.cells[x // CELL_M, z // CELL_M].add((a, b))

    def distance_m(self, point: Vector, heading: float) -> float:
        """To the nearest of them that runs about that way. Infinite if none is near."""
        nearest = math.inf
        for east, south in product((-1, 0, 1), repeat=2):
            for a, b in self.cells[point[0] // CELL_M + east, point[2] // CELL_M + south]:
                dx, dz = b[0] - a[0], b[2] - a[2]
                if math.cos(math.atan2(dx, dz) - heading) > 0.9:
                    along = ((point[0] - a[0]) * dx + (point[2] - a[2]) * dz) / (dx * dx + dz * dz)
                    share = min(max(along, 0), 1)
                    nearest = min(nearest, math.dist(point, mix((1 - share, share), (a, b))))
        return nearest

    def furthest_m(self, lines: Iterable[Line]) -> float:
        """Of the middles of all steps of other lines."""
        return max(
            self.distance_m(mix((0.5, 0.5), (a, b)), math.atan2(b[0] - a[0], b[2] - a[2]))
            for line in lines
            for a, b in pairwise(line)
            if math.dist(a, b) > 0.01
        )

    def furthest_vehicle_m(self, vehicles: Iterable[dict[str, float]]) -> float:
        return max(self.distance_m(vector_of(row), row["heading"]) for row in vehicles)
