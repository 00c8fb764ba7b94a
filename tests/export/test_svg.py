"""The map."""

import math
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from exporting import BEND, ONE_WAY, STRAIGHT, ExportTest, Table
from lines import bezier, controls_of


def points_of(shape: Element) -> list[complex]:
    return [complex(*map(float, point.split(","))) for point in shape.attrib["points"].split()]


def centre_of(dot: Element) -> complex:
    return complex(float(dot.attrib["cx"]), float(dot.attrib["cy"]))


class Map:
    def __init__(self, root: Element) -> None:
        self.root = root
        bar, (label,) = points_of(self.shapes("scale", "polyline")[0]), self.texts("scale")
        self.px_per_m = abs(bar[-1] - bar[0]) / float(label.removesuffix(" m"))

    def shapes(self, layer: str, tag: str) -> list[Element]:
        return self.root.findall(f".//*[@id='{layer}']/{{*}}{tag}")

    def texts(self, layer: str) -> list[str]:
        return [text.text or "" for text in self.shapes(layer, "text")]

    def metres(self, at: complex) -> complex:
        """X and Z from the spline's first point, by the scale bar."""
        return (at - centre_of(self.shapes("points", "circle")[0])) / self.px_per_m


class SvgTest(ExportTest):
    def map(self, scenario: Table) -> Map:
        return Map(ElementTree.parse(self.export(scenario, "road.svg")).getroot())

    def test_it_is_to_scale_and_not_mirrored_however_far_away(self) -> None:
        (controls,) = controls_of(BEND)
        curve = [bezier(controls, step / 4000) for step in range(4001)]
        for placement in ({}, {"x": 5e9, "z": -5e9}):
            drawn = self.map({"spline": BEND | {"placement": placement}})
            # Seen from above with +Z down the page, +X is to the right.
            last = drawn.metres(centre_of(drawn.shapes("points", "circle")[1]))
            self.assertAlmostEqual(last, 100 + 100j, delta=0.01)
            self.assertEqual(drawn.texts("points"), ["0", "1 (8 m)"])
            for at in map(drawn.metres, points_of(drawn.shapes("road", "g/{*}polyline")[0])):
                self.assertLess(min(abs(at - complex(x, z)) for x, _, z in curve), 0.03)

    def test_each_lane_has_arrows_that_point_its_way(self) -> None:
        cases: list[tuple[Table, set[tuple[float, float]]]] = [
            ({}, {(-1.75, 1), (1.75, -1)}),
            ({"left_hand_traffic": True}, {(1.75, 1), (-1.75, -1)}),
            ({"lanes": ONE_WAY}, {(-1.75, 1), (1.75, 1)}),
        ]
        for settings, expected in cases:
            drawn = self.map({"spline": STRAIGHT} | settings)
            arrows = set()
            for arrow in drawn.shapes("directions", "polygon"):
                tip, barb, *_ = map(drawn.metres, points_of(arrow))
                if abs(tip.real) < 3.5:
                    arrows.add((round(tip.real, 2), math.copysign(1, (tip - barb).imag)))
            self.assertEqual(arrows, expected)

    def test_a_bridge_is_drawn_over_the_road_below(self) -> None:
        places = [(0, 9, -100), (0, 9, 100), (100, 4, 100), (100, 0, 0), (-100, 0, 0)]
        points = [{"x": x, "y": y, "z": z, "bezier_to_next": False} for x, y, z in places]
        drawn = self.map({"spline": {"points": points}})
        top = points_of(drawn.shapes("road", "g/{*}polyline")[-1])
        self.assertAlmostEqual(drawn.metres(top[0]), 0, delta=4)

    def test_attachments_are_in_place_and_their_names_stay_text(self) -> None:
        name = "</text><script>&é"
        stop = {"name": name + "\x07", "kind": "stop", "t": 0.25, "offset_m": 9}
        drawn = self.map({"spline": STRAIGHT | {"edge": {"attachments": [stop]}}})
        (dot,) = drawn.shapes("attachments", "circle")
        self.assertAlmostEqual(drawn.metres(centre_of(dot)), 9 + 25j, delta=0.01)
        self.assertEqual(drawn.texts("attachments"), [name + "\ufffd (stop)"])

    def test_rings_and_highways_have_their_titles(self) -> None:
        self.assertEqual(self.map({"ring": {"length_m": 750}}).root[0].text, "Ring, 750 m")
        self.assertEqual(self.map({}).root[0].text, "Highway, 2 km along Z")
