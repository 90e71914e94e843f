"""Charts of growth and damage, worked out by the rules themselves."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from statistics import median

from manyfolk.codex.page import Extra
from manyfolk.codex.plot import Chart
from manyfolk.content import Content, remembered
from manyfolk.content.fields import Record
from manyfolk.content.folk import Class, Species
from manyfolk.content.monsters import Element, Monster
from manyfolk.content.words import Stat
from manyfolk.dice import Formula, FormulaError, Scope, Stream
from manyfolk.dice.tree import Apply, Node
from manyfolk.prose.document import Line, Piece, Table, capital
from manyfolk.prose.records.voice import Voice
from manyfolk.rules.birth import MAX_LEVEL, Build, admits, make_hero
from manyfolk.rules.blows import CLOSE, attack_type
from manyfolk.rules.damage import breath
from manyfolk.rules.ratings import base_sheet

LEVELS = range(1, MAX_LEVEL + 1)
_SAMPLED_LEVELS = (1, *LEVELS[9::10])
_MOST_BARS = 400


def figures_for(content: Content, record: Record) -> list[Extra]:
    try:
        match record:
            case Species():
                return [_species(content, record)]
            case Class():
                return [*_class(content, record)]
            case Element():
                return [*_breath(record)]
            case Monster():
                return [*_melee(content, record)]
    except FormulaError as error:
        return [Line("There is no chart: ", str(error), ".")]
    return []


@remembered
def hit_points(content: Content, species: Species) -> list[float]:
    """The mean of a species' own part of the hit points, at each level from 1."""
    gain = species.hp_gain.given("roll", content.rulebook.growth.level_roll)
    return list(accumulate(gain.distribution(scope).mean for scope in _growing_up(species)))


def mana(species: Species) -> list[int]:
    """A species' own part of the mana, at each level from 1."""
    return list(accumulate(map(species.mana_gain.value, _growing_up(species))))


def _growing_up(species: Species) -> Iterator[Scope]:
    """A hero at each level, of whom nothing else is known."""
    return (defaultdict(int, level=level, hit_die=species.hit_die, hero=1) for level in LEVELS)


@remembered
def _usual_hit_points(content: Content) -> list[float]:
    every = (hit_points(content, each) for each in content.species.values())
    return [median(at_level) for at_level in zip(*every, strict=True)]


def _species(content: Content, species: Species) -> Chart:
    lines = {
        species.name: hit_points(content, species),
        "Median species": _usual_hit_points(content),
    }
    series = {name: list(zip(LEVELS, line, strict=True)) for name, line in lines.items()}
    note = "The mean, before the class, constitution and skill add theirs."
    return Chart("Hit points from the species", "Level", {**series}, note=note)


def _class(content: Content, cls: Class) -> Iterator[Extra]:
    admitted = [each for each in content.species.values() if admits(each, cls)]
    if not admitted:
        return
    plain = min(admitted, key=_oddity)
    made = (make_hero(content, Build(plain.id, cls.id, at), Stream(0)) for at in _SAMPLED_LEVELS)
    sheets = {hero.level: hero.sheet for hero in made}
    voice = Voice(content)
    yield Chart(
        f"One {plain.name} {cls.name}, growing up",
        "Level",
        {
            capital(voice.stat(stat).text): [(level, it[stat]) for level, it in sheets.items()]
            for stat in (Stat.MAX_HP, Stat.MAX_MANA)
        },
        note="With the skills and gear typical of each level. Another would roll differently.",
    )
    rows: list[list[Piece]] = [
        [capital(stat.name), *(sheet[name] for sheet in sheets.values())]
        for name, stat in content.stat_named.items()
        if stat.shown and len({sheet[name] for sheet in sheets.values()}) > 1
    ]
    yield Table(("At level", *map(str, sheets)), rows)


def _oddity(species: Species) -> tuple[int, int]:
    costs = (species.experience_percent, *species.aptitudes.values())
    return sum(abs(cost - 100) for cost in costs), len(species.traits)


def _breath(element: Element) -> Iterator[Chart]:
    dealt = breath(element, Formula("hp"))
    if dealt is None or not element.divisor:
        return
    bend = (element.cap or 500) * element.divisor
    points = [(hp, dealt.value({"hp": hp})) for hp in (0, bend, bend * 5 // 4)]
    shares = {"Unresisted": 1.0} | (
        {"Resisted": element.resistant.mean} if element.resistant else {}
    )
    yield Chart(
        "Damage of a breath",
        "The breather's hit points",
        {name: [(hp, harm * share) for hp, harm in points] for name, share in shares.items()},
    )


def _melee(content: Content, monster: Monster) -> Iterator[Chart]:
    sheet = base_sheet(content, monster)
    total: Node = 0
    for attack in monster.attacks:
        hurts = attack_type(content, attack.type).damage.constant != 0
        if hurts and content.attack_methods[attack.method].delivery in CLOSE:
            total = Apply("+", total, attack.damage.bind(sheet).node)
    odds = Formula(total).distribution()
    if 0 <= odds.min < odds.max <= _MOST_BARS:
        note = f"If every blow lands: mean {odds.mean:.1f}, before its level and any armour count."
        bars = [(value, 100 * chance) for value, chance in odds.items()]
        yield Chart("Its melee dice together", "Damage", {"Percent chance": bars}, True, note)
