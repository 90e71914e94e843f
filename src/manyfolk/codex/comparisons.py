"""The wide tables in which records are compared."""

from collections.abc import Iterator

from manyfolk.codex.charts import hit_points, mana
from manyfolk.codex.page import Grid, Page
from manyfolk.content import Content
from manyfolk.content.folk import Class, Species
from manyfolk.content.words import Stat
from manyfolk.prose.document import Entry, Line, Piece, Table, capital, joined, section
from manyfolk.prose.records.monsters import alignment, conveyed
from manyfolk.prose.records.traits import resistances
from manyfolk.prose.records.voice import Voice, spaced, title
from manyfolk.prose.summaries import summary
from manyfolk.rules.birth import MAX_LEVEL, admits, base_attributes
from manyfolk.rules.creature import Creature
from manyfolk.rules.growth import experience_percent
from manyfolk.rules.ratings import difficulty
from manyfolk.rules.sheet import Sheet, fold
from manyfolk.rules.skills import aptitude

_MARKS = (1, 5, 10, 15, 20, 27, 35, MAX_LEVEL)


def kind_page(content: Content, kind: str) -> Page:
    table = _bestiary(content) if kind == "monsters" else summary(content, kind)
    # The pack goes last, so that a narrow screen shows figures first.
    (first, pack, *rest), rows = table.headings, table.rows
    table = Table((first, *rest, pack), [[name, *cells, of] for name, of, *cells in rows])
    entry = Entry(capital(spaced(kind)), f"{len(table.rows)} in these packs", ())
    return Page(f"{kind}/index.html", entry, [Grid(table)])


def _bestiary(content: Content) -> Table:
    voice, table = Voice(content), summary(content, "monsters")
    paired = zip(table.rows, content.monsters.values(), strict=True)
    more = ("Size", "Weight", "Nutrition", "Frequency", "Alignment", "Resistances", "Conveys")
    rows: list[list[Piece]] = [
        [
            *row, it.size, it.weight, it.nutrition, it.frequency, alignment(it),
            joined(resistances(voice, it.resists), "; "),
            joined(voice.links("gifts", conveyed(content, it))),
        ]
        for row, it in sorted(paired, key=lambda pair: difficulty(content, pair[1]))
    ]  # fmt: skip
    return Table((*table.headings, *more), rows)


def comparison_pages(content: Content) -> Iterator[Page]:
    voice = Voice(content)
    for name, about, grid in (
        ("aptitudes", "The percent cost of each skill, so lower is better.", _aptitudes),
        ("growth", "The species' own mean hit points (HP) and its mana, by level.", _growth),
        ("experience cost", "The percent of its class's table that each pair needs. A gap is a "
         "pair that is not admitted, and a star one whose level is capped.", _costs),
        ("resistances", "The percent of each element that gets through to a species at its last "
         "level, without gear, gifts or a variant. Those that are not listed take all of each.",
         _resistances),
    ):  # fmt: skip
        entry = Entry(capital(name), "Species compared", [*section("", Line(about))])
        yield Page(f"compare/{name.replace(' ', '-')}.html", entry, [grid(voice)])


def _aptitudes(voice: Voice) -> Grid:
    skills = voice.content.skills
    rows: list[list[Piece]] = [
        [name, *(aptitude(species, variant, skill) for skill in skills)]
        for species in voice.content.species.values()
        for variant, name in (
            (None, voice.link("species", species.id)),
            *((key, voice.link("species", species.id, it.name))
              for key, it in species.variants.items() if it.aptitudes),
        )
    ]  # fmt: skip
    return Grid(Table(("Species", *(it.name for it in skills.values())), rows), 100, upright=True)


def _growth(voice: Voice) -> Grid:
    rows: list[list[Piece]] = []
    for species in voice.content.species.values():
        totals = hit_points(voice.content, species), mana(species)
        figures = (f"{total[at - 1]:.0f}" for total in totals for at in _MARKS)
        rows.append([voice.link("species", species.id), *figures])
    headings = (f"{what} {at}" for what in ("HP", "Mana") for at in _MARKS)
    return Grid(Table(("Species", *headings), rows))


def _bare(content: Content, species: Species, cls: Class, level: int) -> Sheet:
    """A sheet with nothing drawn, worn or learnt."""
    world = content.rulebook.world
    hunger = world.hunger.value({"satiation": world.satiation})
    scores = base_attributes(species, cls)
    model = Creature(species=species.id, cls=cls.id, level=level, attributes=scores, hunger=hunger)
    return fold(content, model)


def _costs(voice: Voice) -> Grid:
    content = voice.content

    def cost(species: Species, cls: Class) -> Piece:
        if not admits(species, cls):
            return None
        capped = _bare(content, species, cls, 1)[Stat.MAX_LEVEL] < MAX_LEVEL
        return f"{experience_percent(species, cls)}{'*' * capped}"

    rows: list[list[Piece]] = [
        [voice.link("species", species.id), *(cost(species, it) for it in content.classes.values())]
        for species in content.species.values()
    ]
    headings = (title(content, "classes", each) for each in content.classes)
    return Grid(Table(("Species", *headings), rows), 150, upright=True)


def _resistances(voice: Voice) -> Grid:
    content = voice.content
    # A sheet needs a class. One that resists nothing leaves only the species to be seen.
    plain = [
        cls for cls in content.classes.values() if not any(t.resists for t in cls.traits.values())
    ]
    sheets = {
        species.id: _bare(content, species, cls, MAX_LEVEL)
        for species in content.species.values()
        for cls in plain[:1]
    }
    met = [it for it in content.elements if any(s.protection(it).shares for s in sheets.values())]
    rows: list[list[Piece]] = [
        [
            voice.link("species", species),
            *(round(100 * it.mean) if it.shares else None for it in map(sheet.protection, met)),
        ]
        for species, sheet in sheets.items()
        if sheet.body.protections
    ]
    headings = (capital(content.elements[each].name) for each in met)
    return Grid(Table(("Species", *headings), rows), 100, upright=True)
