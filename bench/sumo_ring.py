"""SUMO on the work of scenarios/ring-1000.toml, for any number of vehicles."""

import math
import statistics
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from process import Throughput, run

LANES = 3
SPACING_M = 40
SPEED_LIMIT_MPS = 33.333333
TOP_SPEED_MPS = 50
STEP_S = 0.1
WARM_UP_S = 30
MEASURED_S = 120
DRIVER = {
    "carFollowModel": "IDM",
    "tau": 1.5,
    "minGap": 2,
    "accel": 1.4,
    "decel": 2,
    "length": 5,
    "speedDev": 0.1,
    "maxSpeed": TOP_SPEED_MPS,
}

Element = tuple[str, dict[str, object]]


def write_xml(path: Path, elements: list[Element]) -> Path:
    """The file's name is also its root's tag."""
    root = ElementTree.Element(path.stem)
    for tag, attributes in elements:
        ElementTree.SubElement(root, tag, {key: str(value) for key, value in attributes.items()})
    ElementTree.ElementTree(root).write(path)
    return path


class Ring:
    """A polygon of roads about a kilometre long, with vehicles evenly spaced on it."""

    def __init__(self, vehicles: int) -> None:
        self.vehicles = vehicles
        self.length_m = math.ceil(vehicles / LANES) * SPACING_M
        self.sides = round(self.length_m / 1000)
        self.side_m = self.length_m / self.sides

    def write_network(self, folder: Path) -> Path:
        radius_m = self.length_m / math.tau
        nodes: list[Element] = []
        edges: list[Element] = []
        road: dict[str, object] = {
            "numLanes": LANES,
            "speed": SPEED_LIMIT_MPS,
            "length": self.side_m,
        }
        for side in range(self.sides):
            angle = math.tau * side / self.sides
            x, y = radius_m * math.cos(angle), radius_m * math.sin(angle)
            nodes.append(("node", {"id": side, "x": x, "y": y}))
            edges.append(("edge", {"id": side, "from": side, "to": (side + 1) % self.sides} | road))
        network = folder / "net.xml"
        run(
            "netconvert",
            f"--node-files={write_xml(folder / 'nodes.xml', nodes)}",
            f"--edge-files={write_xml(folder / 'edges.xml', edges)}",
            f"--output-file={network}",
            "--no-internal-links",
            "--no-turnarounds",
            "--precision=6",
            "--no-warnings",
            "--xml-validation=never",
        )
        return network

    def write_routes(self, folder: Path) -> Path:
        elements: list[Element] = [("vType", {"id": "car"} | DRIVER)]
        sides_driven = math.ceil((WARM_UP_S + MEASURED_S) * TOP_SPEED_MPS / self.side_m) + 2
        for first in range(self.sides):
            edges = " ".join(str((first + ahead) % self.sides) for ahead in range(sides_driven))
            elements.append(("route", {"id": first, "edges": edges}))
        # Leaders first, so that each finds room.
        for vehicle in reversed(range(self.vehicles)):
            side, along_m = divmod((vehicle / LANES + 0.01) * SPACING_M, self.side_m)
            start = {"depart": 0, "departLane": vehicle % LANES, "departPos": along_m}
            elements.append(("vehicle", {"id": vehicle, "type": "car", "route": int(side)} | start))
        return write_xml(folder / "routes.xml", elements)


def measure(vehicles: int, decide_every_s: float = STEP_S) -> Throughput:
    """Takes a run that ends with the warm-up from a whole one, so that loading costs nothing."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ring = Ring(vehicles)
        summary = folder / "summary.xml"
        sumo = [
            "sumo",
            f"--net-file={ring.write_network(folder)}",
            f"--route-files={ring.write_routes(folder)}",
            f"--step-length={STEP_S}",
            f"--summary-output={summary}",
            "--summary-output.period=5",
            "--seed=1",
            "--eager-insert",
            "--collision.action=warn",
            "--collision.mingap-factor=0",
            "--no-step-log",
            "--no-warnings",
            *(f"--xml-validation{files}=never" for files in ("", ".net", ".routes")),
        ]
        if decide_every_s > STEP_S:
            sumo += [f"--default.action-step-length={decide_every_s}", "--step-method.ballistic"]
        warm_up = run(*sumo, f"--end={WARM_UP_S}")
        whole = run(*sumo, f"--end={WARM_UP_S + MEASURED_S}")
        samples = [step.attrib for step in ElementTree.parse(summary).getroot()]

    running = statistics.mean(int(s["running"]) for s in samples if float(s["time"]) >= WARM_UP_S)
    return Throughput(
        updates_per_s=running * MEASURED_S / STEP_S / (whole.cpu_s - warm_up.cpu_s),
        vehicles=running,
        final_speed_mps=float(samples[-1]["meanSpeed"]),
        peak_mb=whole.peak_mb,
    )


def version() -> str:
    return run("sumo", "--version").output.splitlines()[0].split()[-1]
