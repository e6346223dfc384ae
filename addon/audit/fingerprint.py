"""Tells by content whether two audits are asked the same, so that a selection or an undone edit is no change."""

from collections.abc import Generator, Iterable
from hashlib import blake2b
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..collision import Body, Mesh
from ..motion.abilities import ABILITIES
from ..motion.volumes.water import Water, floating_depth
from ..settings import Settings, specs_of
from ..settings.added import added_values
from .input import AuditInput

_PACKAGE = __name__.removesuffix("audit.fingerprint")
_ROWS = 100_000  # Of a mesh, that are hashed between two pauses.


class Fingerprint(NamedTuple):
    level: str
    player: str


class Digests:
    """Remembers the digest of each mesh and body for as long as it lives."""

    def __init__(self) -> None:
        self.known: WeakKeyDictionary[Body | Mesh, bytes] = WeakKeyDictionary()

    def of_input(self, audit_input: AuditInput) -> Generator[None, None, Fingerprint]:
        each = audit_input
        intended = [(box.name, box.matrix.tolist()) for box in each.intended]
        facts: list[object] = [each.spawn, sorted(each.goals), sorted(intended), each.scale]
        facts += [sorted(each.warnings), sorted(each.missing), each.spawn_name, each.other_spawns, each.movers]
        if any(isinstance(volume, Water) for volume in each.volumes):  # It depends on the eye, unlike all else.
            facts.append(floating_depth(each.settings))
        for parts in (each.world.bodies, *(volume.parts for volume in each.volumes)):
            facts.append((yield from self._of_parts(parts)))
        return Fingerprint(_digest(facts).hex(), player_digest(each.settings))

    def _of_parts(self, parts: Iterable[object]) -> Generator[None, None, int]:
        """A sum, so that their order does not matter."""
        total = 0
        for part in parts:
            if isinstance(part, Body) and part not in self.known:
                if part.mesh not in self.known:
                    self.known[part.mesh] = yield from _of_mesh(part.mesh)
                facts = (part.name, part.owner, part.layers, part.matrix.tobytes(), self.known[part.mesh])
                self.known[part] = _digest(facts)
            total += int.from_bytes(self.known[part] if isinstance(part, Body) else _digest(part))
            yield
        return total


def player_digest(settings: Settings) -> str:
    specs = [spec for spec in specs_of(Settings).values() if not spec.personal and spec.group != "Camera"]
    abilities = [*(each.name for each in ABILITIES), *added_values(settings).items()]
    return _digest([*(getattr(settings, spec.name) for spec in specs), *abilities]).hex()


def registered_abilities() -> list[str]:
    """The names of those that scripts have added. Their code is unknown, and exists only in this process."""
    return [each.name for each in ABILITIES if not type(each).__module__.startswith(_PACKAGE)]


def _of_mesh(mesh: Mesh) -> Generator[None, None, bytes]:
    digest = blake2b(repr((len(mesh.points), len(mesh))).encode(), digest_size=16)
    for array in (mesh.points, mesh.corners):
        for start in range(0, len(array), _ROWS):
            digest.update(np.ascontiguousarray(array[start : start + _ROWS]).data)
            yield
    return digest.digest()


def _digest(facts: object) -> bytes:
    return blake2b(repr(facts).encode(), digest_size=16).digest()
