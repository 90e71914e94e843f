"""A save is a snapshot: gzipped JSON with a format number, in which everything goes by its id."""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from manyfolk.content import Content
from manyfolk.dice import Stream
from manyfolk.errors import ManyfolkError
from manyfolk.files import write_atomically
from manyfolk.game.floor import Floor
from manyfolk.game.grid import CELLS, is_inside
from manyfolk.game.state import State
from manyfolk.game.world import World
from manyfolk.rules.clock import TURN
from manyfolk.rules.creature import Creature
from manyfolk.rules.items import Item
from manyfolk.rules.sheet import refold

FORMAT = 1
MAX_BYTES = 200_000_000  # once unpacked
_LONGEST_WAIT = 100_000 * TURN  # far beyond any that play could give the hero
_WRONG_SHAPE = (ValueError, TypeError, LookupError, AttributeError, OverflowError)

# The kind of record that each field names: by its value, its entries or its keys.
_IDS: dict[type, dict[str, str]] = {
    State: {
        **dict.fromkeys(("disguises", "known_kinds", "artifacts"), "items"),
        **dict.fromkeys(("stock", "deliveries"), "shops"),
        **dict.fromkeys(("barred", "wiped_out", "kills"), "monsters"),
    },
    Floor: {"plan": "floors", "palette": "terrain"},
    Item: {"kind": "items", "qualities": "qualities", "monster": "monsters"},
    Creature: {
        **dict.fromkeys(("statuses", "hold"), "statuses"),
        **dict.fromkeys(("skills", "skill_points", "resting_skills"), "skills"),
        "ground": "terrain",
        "place": "floors",
        "gifts": "gifts",
        "mutations": "mutations",
        "patron": "patrons",
        "monster": "monsters",
        "species": "species",
        "cls": "classes",
        "spells": "spells",
    },
}


@dataclass
class _Snapshot:
    format: int
    packs: dict[str, str]
    """The folder of each pack that is not bundled, by its id."""
    stream: list[int]
    state: State


@cache
def _adapter() -> TypeAdapter[_Snapshot]:
    return TypeAdapter(_Snapshot)


def added_packs(content: Content) -> dict[str, str]:
    return {pack.id: str(pack.folder.resolve()) for pack in content.packs if not pack.bundled}


def write(world: World, path: Path) -> None:
    snapshot = _Snapshot(FORMAT, added_packs(world.content), world.stream.state, world.state)
    text = _adapter().dump_json(snapshot, exclude_defaults=True)
    write_atomically(path, gzip.compress(text, compresslevel=1, mtime=0))


def _unpack(path: Path) -> dict[str, Any]:
    try:
        with gzip.open(path) as file:
            data = json.loads(file.read(MAX_BYTES))
        version = int(data["format"])
        data["packs"] = {str(name): str(folder) for name, folder in data["packs"].items()}
    except (gzip.BadGzipFile, EOFError, zlib.error, RecursionError, *_WRONG_SHAPE):
        raise ManyfolkError(f"{path} is damaged, or is not a saved game") from None
    if version > FORMAT:
        raise ManyfolkError(f"{path} was saved by a newer version of Manyfolk; upgrade to open it")
    return dict(data)


def packs_of(path: Path) -> dict[str, Path]:
    """The packs that a save needs beside the bundled ones, and where they were."""
    return {name: Path(folder) for name, folder in _unpack(path)["packs"].items()}


def read(content: Content, path: Path) -> tuple[State, Stream]:
    data = _unpack(path)
    for name, folder in data["packs"].items():
        if name not in (pack.id for pack in content.packs):
            raise ManyfolkError(f"{path} needs the pack '{name}', which was in {folder}")
    try:
        snapshot, stream = _adapter().validate_python(data), Stream(0)
        stream.state, state = snapshot.stream, snapshot.state
        if not _is_whole(state):
            raise ValueError
        for holder in _holders(state):
            _update_ids(content, holder, path)
            _fit_to_packs(content, holder)
        for creature in (each for each in _holders(state) if isinstance(each, Creature)):
            refold(content, creature)
    except ManyfolkError:
        raise
    except _WRONG_SHAPE:
        raise ManyfolkError(f"{path} is damaged: it does not hold a whole game") from None
    return state, stream


def _fit_to_packs(content: Content, holder: object) -> None:
    """Make up for what may have been edited since the save, short of a record's id."""
    match holder:
        case Item():
            holder.worn &= content.items[holder.kind].slot is not None
        case Floor():
            for cell in holder.hidden:
                if disguise := content.terrain[holder.terrain_id(cell)].disguise:
                    holder.code(disguise)
        case Creature(species=str(species)):
            if holder.variant not in content.species[species].variants:
                holder.variant = None


def _is_whole(state: State) -> bool:
    hero = state.hero
    return (
        bool(hero.species and hero.cls)
        and 1 <= hero.level <= len(hero.hp_gains)
        and abs(hero.ready - state.now) <= _LONGEST_WAIT
        and is_inside(hero.cell)
        and all(each.cell != hero.cell for each in state.floors[state.depth].monsters)
        and all(kind in state.disguises for kind in state.known_kinds)
        and all(at == floor.depth and _is_sound(floor) for at, floor in state.floors.items())
    )


def _is_sound(floor: Floor) -> bool:
    occupied = {each.cell for each in floor.monsters}
    return (
        max(floor.tiles + floor.known) < len(floor.palette)
        and all(map(is_inside, (floor.up, floor.down, *floor.hidden, *occupied)))
        and all(0 <= cell < CELLS for cell in floor.items)
        and len(occupied) == len(floor.monsters)
        and all(each.monster and each.max_hp > 0 and each.ready >= 0 for each in floor.monsters)
    )


def _holders(state: State) -> Iterator[object]:
    yield from (state, state.hero, *state.hero.items)
    for stock in state.stock.values():
        yield from stock
    for floor in state.floors.values():
        yield floor
        for monster in floor.monsters:
            yield from (monster, *monster.items)
        for pile in floor.items.values():
            yield from pile


def _update_ids(content: Content, holder: object, path: Path) -> None:
    """Follow records that have been renamed, and name any that is gone."""

    def current(kind: str, full_id: str) -> str:
        records = content.of_kind(kind)
        if full_id in records or (kind, full_id) == ("terrain", ""):  # a palette's `UNKNOWN`
            return full_id
        if not full_id:
            raise ValueError
        for record in records.values():
            if full_id in record.aka or full_id in (f"{record.pack}:{a}" for a in record.aka):
                return record.id
        raise ManyfolkError(
            f"{path} needs '{full_id}', which is no longer among the {kind}; "
            f'put it back, or give another record aka = ["{full_id}"]'
        )

    for field, kind in _IDS[type(holder)].items():
        match getattr(holder, field):
            case str(one):
                setattr(holder, field, current(kind, one))
            case list(many):
                many[:] = [current(kind, each) for each in many]
            case dict(keyed):
                setattr(holder, field, {current(kind, key): each for key, each in keyed.items()})
