"""`manyfolk list` and `manyfolk show`."""

from collections.abc import Sequence
from typing import Annotated, Any

from cyclopts import Parameter

from manyfolk.cli.heroes import hero_from
from manyfolk.cli.options import Packs
from manyfolk.cli.output import Json, print_entry, print_json, print_table, say
from manyfolk.content import KINDS, Content, load, matches
from manyfolk.content.catalogue import KIND_SYNONYMS
from manyfolk.content.fields import Record
from manyfolk.content.folk import Species
from manyfolk.content.monsters import Monster
from manyfolk.content.names import loosely
from manyfolk.errors import ManyfolkError, did_you_mean
from manyfolk.prose.document import Line
from manyfolk.prose.records import entry
from manyfolk.prose.records.sayings import noun
from manyfolk.prose.summaries import summary
from manyfolk.rules import ratings
from manyfolk.rules.skills import aptitude


def list_(kind: str, /, *, packs: Packs = (), as_json: Json = False) -> None:
    """Print a table of every record of one kind.

    Args:
        kind: species, classes, monsters, elements, spells, items, mutations, patrons...
    """
    kind, content = _kind(kind), load(*packs)
    if as_json:
        print_json([_data(content, kind, each) for each in content.of_kind(kind).values()])
    else:
        table = summary(content, kind)
        print_table(table.headings, ([Line(cell) for cell in row] for row in table.rows))


def show(
    *name: str,
    kind: str | None = None,
    species: str | None = None,
    cls: Annotated[str | None, Parameter(name="--class")] = None,
    level: int = 1,
    packs: Packs = (),
    as_json: Json = False,
) -> None:
    """Describe every record that has a name.

    Args:
        name: Such as a monster's name, or a full id as pack:name.
        kind: Look only among records of this kind.
        species: With --class, a hero to measure a monster's attacks or an item's failure against.
        cls: That hero's class.
        level: That hero's level.
    """
    wanted, content = " ".join(name), load(*packs)
    found = _find(content, [_kind(kind)] if kind else KINDS, wanted)
    hero = hero_from(content, species, cls, level)
    if as_json:
        data = [_data(content, *each) for each in found]
        print_json({**data[0], "others": data[1:]})
        return
    for at, (_, record) in enumerate(found):
        if at:
            say("\n")
        print_entry(entry(content, record, hero))


def _find(content: Content, kinds: Sequence[str], name: str) -> list[tuple[str, Record]]:
    if not loosely(name):
        raise ManyfolkError("say what to show, by its name; 'manyfolk list KIND' gives names")
    found = [(kind, each) for kind in kinds for each in matches(content.of_kind(kind), name)]
    if found:
        return found
    every = [each for kind in kinds for each in content.of_kind(kind).values()]
    holding = list(dict.fromkeys(it.name for it in every if loosely(name) in loosely(it.name)))
    hint = did_you_mean(name, (each.id if ":" in name else each.name for each in every))
    if holding and len(name) > 2:
        hint = f"; these have it in their names: {', '.join(holding[:12])}"
    raise ManyfolkError(f"there is nothing called '{name}'{hint}")


def _kind(name: str) -> str:
    spellings = {loosely(each): kind for kind in KINDS for each in (noun(kind), kind)}
    spellings |= KIND_SYNONYMS
    if loosely(name) not in spellings:
        hint = did_you_mean(name, KINDS) or f"; the kinds are {', '.join(KINDS)}"
        raise ManyfolkError(f"there is no kind of record called '{name}'{hint}")
    return spellings[loosely(name)]


def _data(content: Content, kind: str, record: Record) -> dict[str, Any]:
    """A record in its pack's own spelling, and what the rules make of it."""
    data = record.model_dump(mode="json", by_alias=True, context=content)
    data |= {"kind": kind, "packs": content.history[kind, record.id]}
    if isinstance(record, Monster):
        data["difficulty"] = ratings.difficulty(content, record)
        data["experience"] = ratings.experience(content, record)
    elif isinstance(record, Species):
        data["aptitudes"] = {
            content.short(("skills",), each): aptitude(record, None, each)
            for each in content.skills
        }
    return data
