"""OpenDRIVE files, evaluated as the standard says."""

import math
from bisect import bisect_right
from cmath import rect
from collections.abc import Sequence
from itertools import pairwise
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from exporting import BEND, CIRCUIT, ONE_WAY, TRIANGLE, WIDE, WINDING_HIGHWAY, ExportTest, Table
from lines import Line, Lines, bezier, controls_of

STEPS = 400


def numbers(element: Element, *names: str) -> list[float]:
    return [float(element.attrib[name]) for name in names]


def value_at(terms: Sequence[complex], p: float) -> complex:
    a, b, c, d = terms
    return a + b * p + c * p**2 + d * p**3


def walk(road: Element, offset_m: float = 0, steps: int = STEPS) -> list[Line]:
    """Each geometry at even steps of p, in Everroad's axes. The plan is the complex plane."""
    starts = [float(elevation.attrib["s"]) for elevation in road.iter("elevation")]
    heights = [numbers(elevation, *"abcd") for elevation in road.iter("elevation")]
    lines: list[Line] = []
    for geometry in road.iter("geometry"):
        s, x, y, heading = numbers(geometry, "s", "x", "y", "hdg")
        terms = [complex(*numbers(geometry[0], term + "U", term + "V")) for term in "abcd"]
        line = []
        for p in (step / steps for step in range(steps + 1)):
            local = value_at(terms, p)
            s += abs(local - value_at(terms, max(p - 1 / steps, 0)))
            ahead = value_at(terms, p + 1e-6) - value_at(terms, p - 1e-6)
            place = complex(x, y) + (local + 1j * offset_m * ahead / abs(ahead)) * rect(1, heading)
            index = bisect_right(starts, s) - 1
            line.append((place.real, value_at(heights[index], s - starts[index]).real, -place.imag))
        lines.append(line)
    return lines


def lanes_of(road: Element) -> list[tuple[int, str, float]]:
    """The id, the type and the middle's offset of each, from left to right."""
    shift = sum(float(offset.attrib["a"]) for offset in road.iter("laneOffset"))
    lanes = [lane for lane in road.iter("lane") if lane.attrib["id"] != "0"]
    widths = {int(lane.attrib["id"]): float(next(lane.iter("width")).attrib["a"]) for lane in lanes}
    result = []
    for lane, (number, width) in zip(lanes, widths.items(), strict=True):
        inner = sum(other for at, other in widths.items() if 0 < at / number < 1)
        result.append(
            (number, lane.attrib["type"], shift + math.copysign(inner + width / 2, number))
        )
    return result


class XodrTest(ExportTest):
    def road(self, scenario: Table, *options: str) -> Element:
        (road,) = ElementTree.parse(self.export(scenario, "road.xodr", *options)).iter("road")
        return road

    def test_a_span_is_one_cubic_with_the_coefficients_of_the_bezier_formula(self) -> None:
        road = self.road({"spline": BEND})
        (geometry,) = road.iter("geometry")
        self.assert_near(numbers(geometry, "s", "x", "y", "hdg"), (0, 0, 0, -math.pi / 2), 1e-12)
        self.assertEqual(geometry[0].attrib["pRange"], "normalized")
        self.assertEqual(numbers(geometry[0], "aU", "bU", "cU", "dU"), [0, 120, 60, -80])
        self.assertEqual(numbers(geometry[0], "aV", "bV", "cV", "dV"), [0, 0, 180, -80])
        self.assertIsNone(road.find(".//link"))

    def test_plan_and_elevation_follow_the_curve(self) -> None:
        steep = {
            "points": [
                {"handle_out": {"y": 2, "z": 15}},
                {"x": 30, "y": 45, "z": 80, "handle_in": {"x": -10, "y": 9, "z": -40}},
            ]
        }
        for spline in (CIRCUIT, steep):
            road = self.road({"spline": spline})
            s_m = 0.0
            spans = zip(road.iter("geometry"), walk(road), controls_of(spline), strict=True)
            for geometry, line, controls in spans:
                for step, (x, y, z) in enumerate(line):
                    wanted = bezier(controls, step / STEPS)
                    self.assert_near((x, z), wanted[::2], 1e-9)
                    self.assertAlmostEqual(y, wanted[1], delta=0.002)
                length_m = sum(math.dist(a[::2], b[::2]) for a, b in pairwise(line))
                self.assert_near(numbers(geometry, "s", "length"), (s_m, length_m), 1e-3)
                s_m += float(geometry.attrib["length"])
            self.assert_near(numbers(road, "length"), [s_m])

    def test_lanes_are_centred_and_follow_the_rule(self) -> None:
        right = self.road({"spline": BEND, "lanes": WIDE | {"speed_limit_mps": 12.5}})
        expected = [(3, "shoulder", 7), (2, "driving", 4.5), (1, "median", 2.25)]
        expected += [(-1, "median", 1.25), (-2, "driving", -1), (-3, "driving", -4.5)]
        expected += [(-4, "shoulder", -7)]
        self.assertEqual((right.attrib["rule"], lanes_of(right)), ("RHT", expected))
        marks = [mark.attrib["type"] for mark in right.iter("roadMark")]
        self.assertEqual(marks, ["solid", "solid", "solid", "broken", "solid"])
        speeds = [(speed.attrib["max"], speed.attrib["unit"]) for speed in right.iter("speed")]
        self.assertEqual(speeds, [("12.5", "m/s")] * 4)

        left = self.road({"spline": BEND, "lanes": WIDE, "left_hand_traffic": True})
        mirrored = [(-number, kind, -offset) for number, kind, offset in reversed(expected)]
        self.assertEqual((left.attrib["rule"], lanes_of(left)), ("LHT", mirrored))

    def test_for_sumo_left_hand_traffic_goes_forward_in_negative_lanes(self) -> None:
        road = self.road({"lanes": {"forward": 2}, "left_hand_traffic": True}, "--for-sumo")
        self.assertEqual([number for number, _, _ in lanes_of(road)], [1, -1, -2])
        self.assertEqual([offset.attrib["a"] for offset in road.iter("laneOffset")], ["-1.75"])

    def test_for_sumo_a_loop_is_cut_away_from_its_corners(self) -> None:
        edge = {"attachments": [{"t": 0}, {"t": 0.5}]}
        road = self.road({"spline": TRIANGLE | {"edge": edge}}, "--for-sumo")
        # The middle of the longest side is half way round from the start, which is a corner.
        self.assert_near(numbers(next(road.iter("geometry")), "x", "y"), (100, -100), 1e-3)
        (length_m,) = numbers(road, "length")
        start, half_way = (float(thing.attrib["s"]) for thing in road.iter("object"))
        self.assert_near((start, math.remainder(half_way, length_m)), (length_m / 2, 0), 1e-3)
        _, cut = road.iter("laneSection")
        self.assertAlmostEqual(abs(float(cut.attrib["s"]) - start), 100, delta=10)

    def test_a_loop_and_its_lanes_lead_to_themselves(self) -> None:
        road = self.road({"spline": CIRCUIT})
        to_itself = {"elementType": "road", "elementId": road.attrib["id"]}
        links = {link.tag: link.attrib for link in road.iterfind("link/*")}
        self.assertEqual(links["predecessor"], to_itself | {"contactPoint": "end"})
        self.assertEqual(links["successor"], to_itself | {"contactPoint": "start"})
        lane_links = [link.attrib["id"] for link in road.iterfind(".//lane/link/*")]
        self.assertEqual(lane_links, ["1", "1", "-1", "-1"])

    def test_traffic_drives_in_its_lanes_and_their_way(self) -> None:
        scenarios: list[Table] = [
            {"spline": TRIANGLE},
            {"spline": CIRCUIT | {"placement": {"x": 900, "turn_rad": 1}}, "lanes": ONE_WAY},
            {"ring": {"length_m": 400}, "lanes": ONE_WAY},
            {"highway": WINDING_HIGHWAY, "lanes": WIDE},
        ]
        for scenario in scenarios:
            for left_hand in (False, True):
                with self.subTest(scenario=scenario, left_hand=left_hand):
                    road = self.road(scenario | {"left_hand_traffic": left_hand})
                    forward = 1 if road.attrib["rule"] == "LHT" else -1
                    steps = 8 if "highway" in scenario else 100
                    lanes = Lines(
                        line[:: 1 if number * forward > 0 else -1]
                        for number, kind, offset_m in lanes_of(road)
                        if kind == "driving"
                        for line in walk(road, offset_m, steps)
                    )
                    vehicles = self.traffic_in_lanes()
                    if "highway" in scenario:
                        vehicles = [vehicle for vehicle in vehicles if 10 < vehicle["z"] < 1990]
                    self.assertLess(lanes.furthest_vehicle_m(vehicles), 0.02)

    def test_the_data_of_an_edge_is_carried(self) -> None:
        name = '<b a="1">&\té'
        edge = {
            "attachments": [
                {"name": name + "\x01\uffff", "kind": "stop", "t": 0.25, "offset_m": -6}
            ],
            "end_values": [{"name": "cover", "start": 0.5, "end": 2}],
            "build_order": {"first": 3, "last": 9},
            "left": {"barrier": True},
            "right": {"pavement": True},
        }
        # Its slope is 100 m long, over 80 m of the plan.
        ramp = {"points": [{"bezier_to_next": False}, {"y": 60, "z": 80}], "edge": edge}
        road = self.road({"spline": ramp})
        stop, barrier = road.iter("object")
        self.assertEqual((stop.get("name"), stop.get("subtype")), (name + "\ufffd" * 2, "stop"))
        self.assert_near(numbers(stop, "s", "t"), (20, -6))
        self.assertEqual(barrier.get("type"), "barrier")
        self.assert_near(numbers(barrier[0], "s", "length", "tStart", "tEnd"), (0, 80, 3.5, 3.5))
        expected = {"elevation_m.start": "0", "elevation_m.end": "60"}
        expected |= {"build_order.first": "3", "build_order.last": "9"}
        expected |= {"end_values.cover.start": "0.5", "end_values.cover.end": "2"}
        expected |= {"left.barrier": "true", "right.pavement": "true"}
        self.assertEqual(
            {data.get("code"): data.get("value") for data in road.iter("userData")},
            {"everroad." + key: value for key, value in expected.items()},
        )
