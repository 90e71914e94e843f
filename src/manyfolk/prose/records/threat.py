"""What a monster's attacks would do to one hero."""

from collections.abc import Iterator
from copy import copy

from manyfolk.content.monsters import Monster
from manyfolk.prose.document import (
    Line,
    Piece,
    Section,
    Table,
    all_of,
    section,
)
from manyfolk.prose.records.voice import Voice
from manyfolk.rules import spawning
from manyfolk.rules.blows import blows
from manyfolk.rules.clock import attack_ticks
from manyfolk.rules.creature import Creature
from manyfolk.rules.scopes import Live
from manyfolk.rules.threat import cost_of


def threat(voice: Voice, kind: Monster, hero: Creature, one: Creature | None) -> Iterator[Section]:
    content = voice.content
    typical = one or spawning.specimen(content, kind)
    strongest = copy(typical)
    strongest.sheet = typical.sheet
    if one is None:
        health = spawning.hit_points(content, kind).distribution(typical.sheet)
        typical.hp = typical.max_hp = max(1, round(health.mean))
        strongest.hp = strongest.max_hp = max(1, health.max)
    rows: list[list[Piece]] = []
    turn: list[tuple[tuple[int, int], int]] = []
    answer = burst = 0
    for blow in blows(content, typical.sheet, hero.sheet):
        if blow.tried.constant == 0:
            continue
        mean, most = cost_of(blow, typical, hero).mean, cost_of(blow, strongest, hero).worst
        if blow.method.on_death:
            burst += most
        elif blow.method.delivery == "passive":
            answer += most
        else:
            turn.append((blow.method.reach, most))
        types = dict.fromkeys(form.type.name for form in blow.forms)
        plain = blow.forms[0].type.id == content.rulebook.combat.physical
        name = Line(blow.method.name, None if plain or len(types) > 1 else f", {next(iter(types))}")
        hit = f"{blow.hit.distribution(Live(typical, target=hero)).mean:.0f}%"
        rows.append([name.capital(), hit, f"{mean:.1f}", most])
    table = Table(("Attack", "Hits", "Mean", "Worst"), rows)
    title = f"Against you, at its level {typical.level}"
    # All the attacks that reach the same distance can come in one round.
    rounds = (sum(n for (near, far), n in turn if near <= at <= far) for (at, _), _ in turn)
    pace = attack_ticks(hero.sheet) / attack_ticks(typical.sheet)
    verdict = _verdict(hero.hp, max(rounds, default=0), answer, pace)
    ending = Line(f"Killing it from beside it costs up to {burst} hit points.") if burst else None
    yield from section(title, table, verdict, ending)


def _verdict(hp: int, in_round: int, answer: int, pace: float) -> Line | None:
    """`pace` is how many rounds it gets for each of the hero's attacks."""
    takes = all_of((
        f"a round of its attacks takes {in_round}" * bool(in_round),
        f"striking it costs {answer}" * bool(answer),
    ))  # fmt: skip
    if not (in_round or answer):
        return None
    rounds = -(-hp // (in_round + answer))
    return Line(
        "At worst, ", takes, f" of your {hp} hit points. Side effects apart, ",
        f"it needs {rounds} rounds or more to kill you." if rounds > 1
        else "it could kill you in one round.",
        f" It gets {pace:.1f} rounds to your one." * (in_round > 0 and pace >= 1.1),
    )  # fmt: skip
