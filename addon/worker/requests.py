"""Carries a request to the worker. It is pickled, so it travels only through their private folder."""

import pickle
from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from ..audit.fingerprint import Digests
from ..audit.task import Request
from ..collision import Body, Mesh, World
from .store import Store

_BODIES_AT_ONCE = 200
_TRIANGLES_AT_ONCE = 200_000
_BODY_FIELDS = [each.name for each in fields(Body)]
# Trees cannot be pickled, and what is cached on a body or a mesh is quicker to work out again.
_REDUCERS: Any = {
    World: lambda world: (World, (world.bodies,)),
    Body: lambda body: (Body, tuple(getattr(body, name) for name in _BODY_FIELDS)),
    Mesh: lambda mesh: (Mesh, (mesh.points, mesh.corners)),
}


def write_request(path: Path, request: Request, store: Store, digests: Digests) -> Iterator[None]:
    """The bodies go in batches, each with its digest, with a pause after each batch."""
    with path.open("wb") as file:
        pickler = pickle.Pickler(file, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = _REDUCERS
        batch, triangles = [], 0
        for body in request.audit_input.world.bodies:
            batch.append((digests.known[body], body))
            triangles += len(body.mesh)
            if len(batch) >= _BODIES_AT_ONCE or triangles >= _TRIANGLES_AT_ONCE:
                pickler.dump(batch)
                batch, triangles = [], 0
                yield
        pickler.dump(batch)
        pickler.dump((replace(request, audit_input=replace(request.audit_input, world=World([]))), store))


class RequestReader:
    """Reuses the last request's unchanged bodies, and so the trees that were built for them."""

    def __init__(self) -> None:
        self._bodies: dict[bytes, Body] = {}
        self._world: World | None = None

    def read(self, path: Path) -> tuple[Request, Store]:
        bodies, known = [], {}
        with path.open("rb") as file:
            unpickler = pickle.Unpickler(file)
            while isinstance(content := unpickler.load(), list):
                for digest, body in content:
                    bodies.append(self._bodies.pop(digest, body))
                    known[digest] = bodies[-1]
        request, store = content
        self._bodies, self._world = known, World(bodies, self._world)
        return replace(request, audit_input=replace(request.audit_input, world=self._world)), store
