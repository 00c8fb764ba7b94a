"""The road's own texture, and a user's."""

from itertools import groupby

from exporting import ONE_WAY, STRAIGHT, WIDE, ExportTest, Table
from images import jpeg, png
from readers import Glb, Vector, read_png

ROAD: Table = {"spline": STRAIGHT}
NEAREST, LINEAR, NEAREST_MIPMAP, LINEAR_MIPMAP, CLAMP, REPEAT = 9728, 9729, 9984, 9987, 33071, 10497


def paint_of(pixel: Vector) -> str | None:
    red, _, blue = pixel
    if red < 190:
        return None
    return "white" if blue > 150 else "yellow"


class OwnTextureTest(ExportTest):
    def rows(self, scenario: Table) -> list[list[Vector]]:
        self.export(scenario, "road.obj")
        return read_png((self.folder / "road.texture.png").read_bytes())

    def assert_lines(self, row: list[Vector], width_m: float, lines: dict[float, str]) -> None:
        """`lines` are by their distance from the left edge."""
        found = {}
        for paint, group in groupby(range(len(row)), lambda column: paint_of(row[column])):
            columns = list(group)
            if paint:
                found[(columns[0] + len(columns) / 2) * width_m / len(row)] = paint
        self.assertEqual(list(found.values()), list(lines.values()))
        self.assert_near(list(found), list(lines), 0.02)

    def test_lines_are_where_the_lanes_are_for_either_hand(self) -> None:
        cases: list[tuple[Table, float, dict[float, str], dict[float, str]]] = [
            ({}, 7, {0.175: "white", 6.825: "white"}, {3.5: "yellow"}),
            (ONE_WAY, 7, {0.175: "white", 6.825: "white"}, {3.5: "white"}),
            (
                {"forward": 2},
                10.5,
                {0.175: "white", 3.37: "yellow", 3.63: "yellow", 10.325: "white"},
                {7: "white"},
            ),
            (WIDE, 12.5, dict.fromkeys([0.175, 3.325, 5.675, 12.325], "white"), {9: "white"}),
        ]
        for lanes, width_m, solid, dashed in cases:
            for left_hand in (False, True):
                with self.subTest(lanes=lanes, left_hand=left_hand):
                    rows = self.rows(ROAD | {"lanes": lanes, "left_hand_traffic": left_hand})
                    gap, dash = rows[0], rows[len(rows) // 2]
                    if left_hand:
                        gap, dash = gap[::-1], dash[::-1]
                    self.assert_lines(gap, width_m, solid)
                    self.assert_lines(dash, width_m, dict(sorted((solid | dashed).items())))

    def test_a_tile_has_a_whole_number_of_dashes(self) -> None:
        for tile_m, dashes in [(1, 1), (10, 1), (25, 2)]:
            rows = self.rows({"spline": STRAIGHT | {"tile_length_m": tile_m}})
            middle = [paint_of(row[len(row) // 2]) for row in rows]
            self.assertEqual(
                [paint for paint, _ in groupby(middle)], [None, "yellow"] * dashes + [None]
            )
            self.assertEqual(middle, middle[::-1])


class UserTextureTest(ExportTest):
    def test_a_glb_holds_it_unchanged_and_turns_v_over(self) -> None:
        for image, mime_type in [(png(), "image/png"), (jpeg(), "image/jpeg")]:
            (self.folder / "my art").write_bytes(image)
            glb = Glb(self.export(ROAD, "road.glb", "--texture=my art"))
            (entry,) = glb.json["images"]
            self.assertEqual((entry["mimeType"], glb.view(entry["bufferView"])), (mime_type, image))
            use = glb.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
            self.assertEqual(use["extensions"], {"KHR_texture_transform": {"scale": [1, -1]}})

    def test_filtering_is_linear_unless_nearest_is_asked_for(self) -> None:
        for options, filters in [
            ((), (LINEAR, LINEAR_MIPMAP)),
            (("--nearest",), (NEAREST, NEAREST_MIPMAP)),
        ]:
            (sampler,) = Glb(self.export(ROAD, "road.glb", *options)).json["samplers"]
            self.assertEqual((sampler["magFilter"], sampler["minFilter"]), filters)
            self.assertEqual((sampler["wrapS"], sampler["wrapT"]), (CLAMP, REPEAT))

    def test_an_obj_gets_a_copy_and_a_warning_about_filtering(self) -> None:
        (self.folder / "road.png").write_bytes(jpeg())
        outcome = self.execute(self.command(ROAD, "road.obj", "--texture=road.png", "--nearest"))
        self.assertEqual(outcome.returncode, 0)
        self.assertIn("cannot ask for nearest filtering", outcome.stderr)
        self.assertIn("map_Kd road.texture.jpg\n", (self.folder / "road.mtl").read_text())
        for name in ("road.png", "road.texture.jpg"):
            self.assertEqual((self.folder / name).read_bytes(), jpeg())

    def test_one_that_is_already_in_place_is_left_alone(self) -> None:
        texture = self.folder / "road.texture.png"
        texture.write_bytes(png())
        inode = texture.stat().st_ino
        self.export(ROAD, "road.obj", "--texture=./road.texture.png")
        self.assertEqual((texture.stat().st_ino, texture.read_bytes()), (inode, png()))
