"""The formats, read back with none of the code that wrote them."""

import json
import struct
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from exporting import Table

Vector = tuple[float, ...]


@dataclass
class Mesh:
    positions: list[Vector] = field(default_factory=list)
    uvs: list[Vector] = field(default_factory=list)
    normals: list[Vector] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)


def read_obj(path: Path) -> dict[str, Mesh]:
    meshes: dict[str, Mesh] = {}
    mesh, first = Mesh(), 1
    for line in path.read_text().splitlines():
        keyword, *words = line.split()
        lists = {"v": mesh.positions, "vt": mesh.uvs, "vn": mesh.normals}
        if keyword == "o":
            first += len(mesh.positions)
            mesh = meshes[words[0]] = Mesh()
        elif keyword == "f":
            for corner in words:
                position, uv, normal = map(int, corner.split("/"))
                assert position == uv == normal
                mesh.indices.append(position - first)
        elif keyword in lists:
            lists[keyword].append(tuple(map(float, words)))
    return meshes


class Glb:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        (json_size,) = struct.unpack_from("<I", data, 12)
        self.json: Table = json.loads(data[20 : 20 + json_size])
        self.binary = data[28 + json_size :]

    def view(self, index: int) -> bytes:
        view = self.json["bufferViews"][index]
        start = view.get("byteOffset", 0)
        return self.binary[start : start + view["byteLength"]]

    def values(self, index: int) -> list[Vector]:
        accessor = self.json["accessors"][index]
        count = {"SCALAR": 1, "VEC2": 2, "VEC3": 3}[accessor["type"]]
        letter = {5123: "H", 5125: "I", 5126: "f"}[accessor["componentType"]]
        return list(struct.iter_unpack(f"<{count}{letter}", self.view(accessor["bufferView"])))

    def mesh(self, node: Table) -> Mesh:
        """With the node's translation applied."""
        (primitive,) = self.json["meshes"][node["mesh"]]["primitives"]
        attributes = {name: self.values(at) for name, at in primitive["attributes"].items()}
        dx, dy, dz = node.get("translation", (0, 0, 0))
        return Mesh(
            [(x + dx, y + dy, z + dz) for x, y, z in attributes["POSITION"]],
            attributes["TEXCOORD_0"],
            attributes["NORMAL"],
            [int(index) for (index,) in self.values(primitive["indices"])],
        )


def predict(kind: int, left: int, above: int, corner: int) -> int:
    if kind < 4:
        return (0, left, above, (left + above) // 2)[kind]
    return min((left, above, corner), key=lambda value: abs(left + above - corner - value))


def read_png(data: bytes) -> list[list[Vector]]:
    """The rows of an 8-bit RGB image that has one IDAT chunk."""
    width, height = struct.unpack_from(">II", data, 16)
    filtered = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4 :])
    stride = 3 * width + 1
    above, rows = [0] * (stride + 2), []
    for start in range(0, height * stride, stride):
        row = [0, 0, 0]
        for at, byte in enumerate(filtered[start + 1 : start + stride]):
            row.append((byte + predict(filtered[start], row[at], above[at + 3], above[at])) % 256)
        rows.append([tuple(map(float, row[at : at + 3])) for at in range(3, len(row), 3)])
        above = row
    return rows
