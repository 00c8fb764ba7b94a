"""SUMO's netconvert reads OpenDRIVE back to within 5 cm, with lanes that run the right way."""

import math
from itertools import pairwise, product
from xml.etree import ElementTree

from exporting import BEND, CIRCUIT, ONE_WAY, TRIANGLE, WIDE, WINDING_HIGHWAY, ExportTest, Table
from lines import Line, Lines, ring_line, spline_line

TOLERANCE_M = 0.05
SQUARE: Table = {
    "closed_loop": True,
    "points": [
        {"x": x, "z": z, "bezier_to_next": False}
        for x, z in [(0, 0), (0, 150), (150, 150), (150, 0)]
    ],
}
# The offsets of the forward lanes and of the oncoming ones, for right-hand traffic.
CROSS_SECTIONS: list[tuple[Table, list[float], list[float]]] = [
    ({}, [-1.75], [1.75]),
    (ONE_WAY, [-1.75, 1.75], []),
    (WIDE, [-4.5, -1], [4.5]),
]


class SumoTest(ExportTest):
    def read_back(self, scenario: Table, *options: str, for_sumo: bool = True) -> list[Line]:
        """The lanes for cars, in Everroad's axes. It also checks that a loop's are joined."""
        self.export(scenario, "road.xodr", *["--for-sumo"] * for_sumo)
        if scenario.get("left_hand_traffic"):
            options += ("--lefthand", "--opendrive.import-all-lanes")
        outcome = self.execute(
            [
                # Debian's login shells set this, though only sumo-tools fills that folder.
                "env",
                "--unset=SUMO_HOME",
                "netconvert",
                "--opendrive-files=road.xodr",
                "--output-file=road.net.xml",
                "--offset.disable-normalization",
                "--no-turnarounds",
                "--xml-validation=never",
                *options,
            ]
        )
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        network = ElementTree.parse(self.folder / "road.net.xml")
        lanes = [lane for lane in network.iter("lane") if lane.get("type") == "driving"]
        if "ring" in scenario or scenario.get("spline", {}).get("closed_loop"):
            led_on = {
                f"{way.get('from')}_{way.get('fromLane')}" for way in network.iter("connection")
            }
            self.assertLessEqual({lane.get("id") for lane in lanes}, led_on)

        def line_of(shape: str) -> Line:
            points = ([*map(float, point.split(",")), 0] for point in shape.split())
            return [(x, z, -y) for x, y, z, *_ in points]

        return [line_of(lane.attrib["shape"]) for lane in lanes]

    def assert_lanes(self, found: list[Line], expected: list[Line]) -> None:
        self.assertLess(Lines(expected).furthest_m(found), TOLERANCE_M)
        # SUMO leaves a gap of some centimetres where it cuts a loop in two.
        self.assertAlmostEqual(length_m(found), length_m(expected), delta=len(found) * 0.5)

    def test_lanes_follow_the_formula(self) -> None:
        roads: list[Table] = [{"spline": BEND}, {"spline": CIRCUIT}, {"ring": {"length_m": 300}}]
        for road, (lanes, forward, oncoming), hand in product(roads, CROSS_SECTIONS, (1, -1)):
            with self.subTest(road=road, lanes=lanes, hand=hand):

                def line(offset_m: float, road: Table = road, hand: int = hand) -> Line:
                    if "ring" in road:
                        return ring_line(300, hand * offset_m)
                    return spline_line(road["spline"], hand * offset_m)

                turns_round = hand < 0 and not oncoming and road.get("spline") != BEND
                expected = [line(offset)[:: -1 if turns_round else 1] for offset in forward]
                expected += [line(offset)[::-1] for offset in oncoming]
                scenario = road | {"lanes": lanes, "left_hand_traffic": hand < 0}
                self.assert_lanes(self.read_back(scenario), expected)
                if hand > 0 or len(forward) == len(oncoming):
                    self.assert_lanes(self.read_back(scenario, for_sumo=False), expected)

    def test_lanes_keep_to_the_sides_of_a_triangle_and_round_its_corners(self) -> None:
        found = self.read_back({"spline": TRIANGLE}, "--opendrive.curve-resolution=0.5")
        sides = [spline_line(TRIANGLE, -1.75, 10), spline_line(TRIANGLE, 1.75, 10)[::-1]]
        inner = [line[side + 1 : side + 10] for line in sides for side in (0, 11, 22)]
        self.assertLess(Lines(found).furthest_m(inner), TOLERANCE_M)
        self.assertLess(Lines(found).furthest_vehicle_m(self.traffic_in_lanes()), TOLERANCE_M)

    def test_lanes_are_under_the_traffic_in_sharp_corners_and_on_the_highway(self) -> None:
        roads: list[Table] = [{"spline": SQUARE}, {"highway": WINDING_HIGHWAY}]
        for road, (lanes, _, _), left_hand in product(roads, CROSS_SECTIONS, (False, True)):
            with self.subTest(road=road, lanes=lanes, left_hand=left_hand):
                scenario = road | {"lanes": lanes, "left_hand_traffic": left_hand}
                found = self.read_back(scenario, "--opendrive.curve-resolution=0.5")
                vehicles = self.traffic_in_lanes()
                if "highway" in road:
                    vehicles = [vehicle for vehicle in vehicles if 10 < vehicle["z"] < 1990]
                self.assertLess(Lines(found).furthest_vehicle_m(vehicles), TOLERANCE_M)


def length_m(lines: list[Line]) -> float:
    return sum(math.dist(a, b) for line in lines for a, b in pairwise(line))
