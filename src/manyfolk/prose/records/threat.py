"""What a monster's attacks would do to one hero."""

from collections.abc import Iterator

from manyfolk.content import Content
from manyfolk.content.monsters import Monster
from manyfolk.dice import FormulaError
from manyfolk.prose.document import Line, Piece, Section, Table, all_of, section
from manyfolk.rules.blows import Blow
from manyfolk.rules.creature import Creature
from manyfolk.rules.threat import Threat, threat_of

_NOTABLE_PACE = 1.1


def against(
    content: Content, kind: Monster, hero: Creature, one: Creature | None
) -> Iterator[Section]:
    try:
        threat = threat_of(content, kind, hero, one)
    except FormulaError as error:
        yield from section("Against you", Line(f"There are no figures: {error}."))
        return
    rows: list[list[Piece]] = [
        [_name(content, blow), f"{hit_percent:.0f}%", f"{cost.mean:.1f}", cost.worst]
        for blow, hit_percent, cost in threat.dangers
    ]
    death = f"Killing it from beside it costs up to {threat.worst_death} hit points."
    yield from section(
        f"Against you, at its level {threat.level}",
        Table(("Attack", "Hits", "Mean", "Worst"), rows),
        _verdict(threat, hero.hp),
        Line(death) if threat.worst_death else None,
    )


def _name(content: Content, blow: Blow) -> Line:
    first = blow.forms[0].type
    mixed = any(form.type.name != first.name for form in blow.forms)
    plain = mixed or first.id == content.rulebook.combat.physical
    return Line(blow.method.name, None if plain else f", {first.name}").capital()


def _verdict(threat: Threat, hp: int) -> Line | None:
    rounds = threat.rounds_to_kill(hp)
    if rounds is None:
        return None
    takes = all_of((
        f"a round of its attacks takes {threat.worst_round}" if threat.worst_round else None,
        f"striking it costs {threat.worst_answer}" if threat.worst_answer else None,
    ))  # fmt: skip
    quick = threat.worst_round > 0 and threat.pace >= _NOTABLE_PACE
    return Line(
        "At worst, ", takes, f" of your {hp} hit points. Side effects apart, ",
        f"it needs {rounds} rounds or more to kill you." if rounds > 1
        else "it could kill you in one round.",
        f" It gets {threat.pace:.1f} rounds to your one." if quick else None,
    )  # fmt: skip
