"""The geometry of .obj and .glb files."""

import json
import math
from itertools import pairwise
from pathlib import Path

from exporting import BEND, CIRCUIT, STRAIGHT, TRIANGLE, WIDE, WINDING_HIGHWAY, ExportTest, Table
from images import jpeg, png
from readers import Glb, read_obj

FAR: Table = {"spline": CIRCUIT | {"placement": {"x": -7e9, "y": 3e4, "z": 1e8 + 0.3}}}


class ObjTest(ExportTest):
    def test_a_bend_has_the_vertices_of_the_bezier_formula(self) -> None:
        spline = BEND | {"samples_per_span": 2, "tile_length_m": 4, "uv_scale": 2}
        (road,) = read_obj(self.export({"spline": spline}, "road.obj")).values()

        # At t = 1/2 it is at (35, 4, 65), and heads along (10, 1, 10).
        aside = 3.5 / math.sqrt(2)
        expected = [(3.5, 0, 0), (-3.5, 0, 0), (35 + aside, 4, 65 - aside)]
        expected += [(35 - aside, 4, 65 + aside), (100, 8, 96.5), (100, 8, 103.5)]
        for position, wanted in zip(road.positions, expected, strict=True):
            self.assert_near(position, wanted)
        self.assert_near(road.normals[0], (0, 1, 0))
        self.assert_near(road.normals[2], [part / math.sqrt(402) for part in (-1, 20, -1)])
        self.assertEqual(road.indices, [0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4])
        self.assertEqual([u for u, _ in road.uvs], [0, 1] * 3)

    def test_v_is_distance_over_tile_length_times_scale(self) -> None:
        spline = STRAIGHT | {"samples_per_span": 4, "tile_length_m": 8, "uv_scale": 3}
        road = read_obj(self.export({"spline": spline}, "road.obj"))["road"]
        self.assertEqual([v for _, v in road.uvs[::2]], [0, 9.375, 18.75, 28.125, 37.5])

    def test_a_ring_closes_on_a_whole_number_of_tiles(self) -> None:
        ring = {"length_m": 503, "tile_length_m": 10}
        road = read_obj(self.export({"ring": ring}, "road.obj"))["road"]
        self.assertEqual(road.positions[:2], road.positions[-2:])
        self.assertEqual(road.uvs[-1], (1, 50))
        for (x, _, z), (u, _) in zip(road.positions, road.uvs, strict=True):
            self.assertAlmostEqual(math.hypot(x, z), 503 / math.tau + 7 * u - 3.5, delta=1e-3)

    def test_shoulders_are_objects_of_their_own(self) -> None:
        meshes = read_obj(self.export({"spline": STRAIGHT, "lanes": WIDE}, "road.obj"))
        edges = {name: [x for x, _, _ in mesh.positions[:2]] for name, mesh in meshes.items()}
        sides = {"shoulder_left": [7.75, 6.25], "shoulder_right": [-6.25, -7.75]}
        self.assertEqual(edges, {"road": [6.25, -6.25]} | sides)
        self.assertEqual(meshes["shoulder_right"].indices, meshes["road"].indices)

    def test_a_wide_mesh_takes_the_place_of_shoulders(self) -> None:
        meshes = read_obj(self.export({"spline": STRAIGHT | {"width_m": 12}}, "road.obj"))
        self.assertEqual(list(meshes), ["road"])
        self.assertEqual(meshes["road"].positions[:2], [(6, 0, 0), (-6, 0, 0)])

    def test_a_long_road_has_each_vertex_once_and_in_order(self) -> None:
        points = [{"z": 64 * index} for index in range(300)]
        spline = {"points": points, "samples_per_span": 64}
        road = read_obj(self.export({"spline": spline}, "road.obj"))["road"]
        steps = range(299 * 64)
        self.assert_near([z for _, _, z in road.positions[::2]], [*steps, len(steps)])
        self.assertEqual(
            road.indices, [2 * step + at for step in steps for at in (0, 1, 2, 1, 3, 2)]
        )

    def test_a_stretch_of_highway_is_chosen_by_z_and_by_seed(self) -> None:
        def middles(*options: str) -> list[tuple[float, float]]:
            path = self.export({"highway": WINDING_HIGHWAY, "seed": 4}, "road.obj", *options)
            positions = read_obj(path)["road"].positions
            pairs = zip(positions[::2], positions[1::2], strict=True)
            return [((left[0] + right[0]) / 2, (left[2] + right[2]) / 2) for left, right in pairs]

        for options, ends in [
            ((), (0, 2000)),
            (("--from=-130.5", "--to=777"), (-130.5, 777)),
            (("--from=9e9",), (9e9, 9e9 + 2000)),
        ]:
            line = middles(*options)
            self.assert_near((line[0][1], line[-1][1]), ends, 1e-3)
        self.assertEqual(middles("--seed=4"), middles())
        self.assertNotEqual(middles("--seed=5"), middles())

    def test_its_companions_have_names_that_need_no_quotes(self) -> None:
        text = self.export({"spline": BEND}, "-my rue #é.OBJ").read_text()
        self.assertIn("\nmtllib _my_rue__é.mtl\n", text)
        materials = (self.folder / "_my_rue__é.mtl").read_text()
        self.assertIn("\nmap_Kd _my_rue__é.texture.png\n", materials)
        self.assertTrue((self.folder / "_my_rue__é.texture.png").is_file())


class GlbTest(ExportTest):
    def test_an_ordinary_road_is_one_mesh_with_the_vertices_of_the_obj(self) -> None:
        glb = Glb(self.export({"spline": CIRCUIT}, "road.GLB"))
        self.assertEqual(glb.json["nodes"], [{"mesh": 0, "name": "road"}])
        self.assertEqual([mesh["name"] for mesh in glb.json["meshes"]], ["road"])
        mesh = glb.mesh(glb.json["nodes"][0])
        exact = read_obj(self.export({"spline": CIRCUIT}, "road.obj"))["road"]
        self.assertEqual(mesh.indices, exact.indices)
        for name in ("positions", "uvs", "normals"):
            for rounded, wanted in zip(getattr(mesh, name), getattr(exact, name), strict=True):
                self.assert_near(rounded, wanted, 2e-5)

    def test_a_far_road_loses_nothing(self) -> None:
        glb = Glb(self.export(FAR, "road.glb"))
        (node,) = glb.json["nodes"]
        exact = read_obj(self.export(FAR, "road.obj"))["road"]
        for rounded, wanted in zip(glb.mesh(node).positions, exact.positions, strict=True):
            self.assert_near(rounded, wanted, 2e-4)

    def test_a_long_road_is_cut_into_parts_that_meet_exactly(self) -> None:
        scenario = {"highway": WINDING_HIGHWAY | {"tile_length_m": 0.7}}
        stretch = ("--from=3e9", "--to=3.00003e9")
        glb = Glb(self.export(scenario, "road.glb", *stretch))
        (parent,) = (glb.json["nodes"][index] for index in glb.json["scenes"][0]["nodes"])
        self.assertEqual(parent["name"], "road")
        parts = [glb.mesh(glb.json["nodes"][index]) for index in parent["children"]]
        for before, after in pairwise(parts):
            self.assertEqual(before.positions[-2:], after.positions[:2])

        exact = read_obj(self.export(scenario, "road.obj", *stretch))["road"]
        first = 0
        for part in parts:
            for index, (position, (_, v)) in enumerate(zip(part.positions, part.uvs, strict=True)):
                self.assert_near(position, exact.positions[first + index], 2e-4)
                self.assertAlmostEqual(math.remainder(v - exact.uvs[first + index][1], 1), 0, 3)
            first += len(part.positions) - 2
        self.assertEqual(first + 2, len(exact.positions))

    def test_the_validator_of_khronos_finds_nothing_amiss(self) -> None:
        (self.folder / "art.png").write_bytes(png())
        (self.folder / "art.jpg").write_bytes(jpeg())
        repeated = {"points": [{}, {}, {"z": 50, "handle_in": {}, "handle_out": {}}, {"z": 90}]}
        dense = {"points": [{"z": 9 * index} for index in range(600)], "samples_per_span": 64}
        cases: list[tuple[Table, *tuple[str, ...]]] = [
            ({},),
            ({"lanes": WIDE}, "--from=1e9", "--to=1.00001e9"),
            ({"ring": {}, "left_hand_traffic": True}, "--texture=art.png", "--nearest"),
            ({"spline": CIRCUIT, "lanes": WIDE}, "--texture=art.jpg"),
            *(({"spline": spline},) for spline in (TRIANGLE, repeated, dense)),
            (FAR,),
        ]
        files = [
            self.export(scenario, f"{number}.glb", *options)
            for number, (scenario, *options) in enumerate(cases)
        ]
        broken = self.folder / "broken.glb"
        broken.write_bytes(files[0].read_bytes().replace(b'"VEC2"', b'"VEC4"'))

        script = Path(__file__).with_name("validate_gltf.cjs")
        outcome = self.execute(["node", *map(str, [script, broken, *files])])
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        of_broken, *reports = json.loads(outcome.stdout)
        self.assertGreater(of_broken["numErrors"], 0)
        for file, report in zip(files, reports, strict=True):
            faults = (report["numErrors"], report["numWarnings"])
            self.assertEqual(faults, (0, 0), f"{file.name}: {report['messages']}")
