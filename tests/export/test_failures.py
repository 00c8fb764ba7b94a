"""A failed export says why, and leaves the folder as it was."""

import signal
import subprocess
import time
from collections.abc import Sequence

from exporting import BEND, CIRCUIT, ExportTest, Table
from images import jpeg, png

ROAD: Table = {"spline": BEND}
FORMATS = ("road.glb", "road.obj", "road.svg", "road.xodr")


class FailureTest(ExportTest):
    def setUp(self) -> None:
        super().setUp()
        for name in (*FORMATS, "road.mtl", "road.texture.png"):
            (self.folder / name).write_text(f"the old {name}")

    def contents(self) -> dict[str, bytes | None]:
        files = self.folder.iterdir()
        return {file.name: file.read_bytes() if file.is_file() else None for file in files}

    def assert_fails(self, command: Sequence[str], message: str, status: int = 2) -> None:
        before = self.contents()
        outcome = self.execute(command)
        self.assertIn(message, outcome.stderr)
        self.assertEqual((outcome.returncode, outcome.stdout), (status, ""))
        self.assertEqual(self.contents(), before)

    def test_bad_options(self) -> None:
        for scenario, name, options, message in [
            (ROAD, "road.fbx", [], "must end in .glb, .obj, .svg or .xodr"),
            (ROAD, "road", [], "must end in"),
            (ROAD, "road.svg", ["--nearest"], "are for .glb and .obj"),
            (ROAD, "road.glb", ["--for-sumo"], "is for .xodr"),
            (ROAD, "road.glb", ["--to=50"], "--from and --to are for the highway"),
            ({}, "road.glb", ["--from=nan"], "--from nan: must be a finite number"),
            ({}, "road.glb", ["--from=50", "--to=50"], "length of the stretch = 0"),
            ({}, "road.glb", ["--to=1e7"], "length of the stretch = 1"),
            ({}, "road.glb", ["--from=1e11"], "start of the stretch"),
            ({}, "road.glb", ["--seed=-1"], "--seed -1"),
        ]:
            with self.subTest(message):
                self.assert_fails(self.command(scenario, name, *options), message)

    def test_a_bad_road(self) -> None:
        doubles_back = {"points": [{}, {"z": 100}, {"x": 1}]}
        for name in FORMATS:
            self.assert_fails(self.command({"spline": {"points": [{}]}}, name), "spline.points")
            self.assert_fails(
                self.command({"spline": BEND | {"samples_per_span": 65}}, name), "= 65"
            )
            self.assert_fails(self.command({"spline": doubles_back}, name), "scenario.json: ")

    def test_bad_textures(self) -> None:
        for image, message in [
            (b"", "neither PNG nor JPEG"),
            (b"GIF89a" + bytes(100), "neither PNG nor JPEG"),
            (png()[:-20], "damaged or cut short"),
            (jpeg()[:-3], "damaged or cut short"),
            (png(8193, 1), "8193 by 1 pixels"),
            (png() + bytes(64 << 20), "larger than 64 MiB"),
        ]:
            with self.subTest(message):
                (self.folder / "art.png").write_bytes(image)
                self.assert_fails(self.command(ROAD, "road.glb", "--texture=art.png"), message)
        self.assert_fails(self.command(ROAD, "road.obj", "--texture=none.png"), "No such file")
        self.assert_fails(self.command(ROAD, "road.obj", "--texture=."), "Is a directory")

    def test_bad_places(self) -> None:
        self.assert_fails(self.command(ROAD, "missing/road.obj"), '"missing/road.obj": No such')
        (self.folder / "road.texture.png").unlink()
        (self.folder / "road.texture.png").mkdir()
        self.assert_fails(self.command(ROAD, "road.obj"), "must be a plain file")
        (self.folder / "link.glb").symlink_to("nothing")
        self.assert_fails(self.command(ROAD, "link.glb"), "it is a link to nothing")

    def test_its_inputs_are_never_overwritten(self) -> None:
        (self.folder / "link.mtl").symlink_to("scenario.json")
        self.assert_fails(self.command(ROAD, "link.obj"), "it is also the scenario")
        (self.folder / "road.glb").write_bytes(png())
        self.assert_fails(self.command(ROAD, "road.glb", "--texture=road.glb"), "also the texture")

    def test_a_disk_that_fills(self) -> None:
        for name in FORMATS:
            command = ["prlimit", "--fsize=1000", *self.command({"spline": CIRCUIT}, name)]
            self.assert_fails(command, f'writing "{name}" failed: File too large', status=1)

    def test_a_disk_that_fills_on_the_last_file_of_an_obj(self) -> None:
        command = ["prlimit", "--fsize=8000", *self.command(ROAD, "road.obj")]
        self.assert_fails(command, 'writing "road.texture.png" failed', status=1)

    def test_a_signal(self) -> None:
        huge = {"ring": {"length_m": 2e7}, "lanes": {"shoulder_m": 1}}
        command = self.command(huge, "road.obj")
        before = self.contents()
        with subprocess.Popen(command, cwd=self.folder) as export:
            while export.poll() is None and not any(self.folder.glob(".*")):
                time.sleep(0.001)
            export.terminate()
        self.assertEqual(export.returncode, -signal.SIGTERM)
        self.assertEqual(self.contents(), before)

    def test_success_replaces_the_files_and_keeps_their_links_and_modes(self) -> None:
        (self.folder / "road.obj").rename(self.folder / "elsewhere")
        (self.folder / "road.obj").symlink_to("elsewhere")
        (self.folder / "road.mtl").chmod(0o640)
        self.command(ROAD, "road.obj")
        before = self.contents()
        self.export(ROAD, "road.obj")
        changed = {name for name, _ in self.contents().items() ^ before.items()}
        self.assertEqual(changed, {"elsewhere", "road.obj", "road.mtl", "road.texture.png"})
        self.assertTrue((self.folder / "road.obj").is_symlink())
        self.assertEqual((self.folder / "road.mtl").stat().st_mode & 0o777, 0o640)
