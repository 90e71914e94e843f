"""Drawing the lasting random results: mutations, gifts and patrons."""

from collections.abc import Iterable
from typing import TypeVar

from manyfolk.content import Content
from manyfolk.content.folk import Gift
from manyfolk.content.monsters import Monster
from manyfolk.content.traits import Mutation, Patron
from manyfolk.content.variables import word
from manyfolk.dice import Stream
from manyfolk.rules.creature import Creature
from manyfolk.rules.ratings import base_sheet
from manyfolk.rules.sheet import refold

Drawn = TypeVar("Drawn", Mutation, Gift)


def _draw(
    creature: Creature, stream: Stream, records: Iterable[Drawn], tag: str | None
) -> Drawn | None:
    body = creature.sheet.body
    tagged = [each for each in records if tag is None or tag in each.tagged]
    options = sorted((each for each in tagged if not body.banned_by(each.tagged)), key=_id)
    # One that is asked for by name needs no weight.
    weights = [int(word(each.id) == tag) or each.weight.value(creature.sheet) for each in options]
    return stream.weighted(options, weights)


def _id(record: Mutation | Gift | Patron) -> str:
    return record.id


def mutation_level(creature: Creature, full_id: str) -> int:
    """Innate and gained together, whether or not it works in full just now."""
    return creature.sheet.body.innate.get(full_id, 0) + creature.mutations.get(full_id, 0)


def _held(content: Content, creature: Creature) -> list[Mutation]:
    return [content.mutations[key] for key in {**creature.sheet.body.innate, **creature.mutations}]


def _opposites(held: list[Mutation], new: Mutation) -> list[Mutation]:
    return [old for old in held if old.id in new.opposes or new.id in old.opposes]


def draw_mutation(
    content: Content, creature: Creature, stream: Stream, tag: str | None = None
) -> Mutation | None:
    """One of which the creature could gain a level."""
    held = _held(content, creature)

    def possible(new: Mutation) -> bool:
        return (
            mutation_level(creature, new.id) < new.levels
            and not any(old.id in new.excludes or new.id in old.excludes for old in held)
            and all(old.id in creature.mutations for old in _opposites(held, new))
            and bool(new.when.value(creature.sheet))
        )

    options = list(filter(possible, content.mutations.values()))
    for each in options:
        wanted = tag is None or tag in each.tagged
        if wanted and stream.percent(each.favoured.value(creature.sheet)):
            return each
    return _draw(creature, stream, options, tag)


def gain_mutation(content: Content, creature: Creature, new: Mutation) -> tuple[Mutation, bool]:
    """The mutation that changed, and whether it grew; it may be an opposite that shrank."""
    opposites = _opposites(_held(content, creature), new)
    changed, step = (opposites[0], -1) if opposites else (new, 1)
    _step_mutation(content, creature, changed, step)
    return changed, step > 0


def lose_mutation(
    content: Content, creature: Creature, stream: Stream, tag: str | None = None
) -> Mutation | None:
    gained = map(content.mutations.__getitem__, creature.mutations)
    options = [each for each in gained if tag is None or tag in each.tagged]
    if not options:
        return None
    _step_mutation(content, creature, lost := stream.choice(options), -1)
    return lost


def _step_mutation(content: Content, creature: Creature, mutation: Mutation, step: int) -> None:
    creature.mutations[mutation.id] = creature.mutations.get(mutation.id, 0) + step
    if not creature.mutations[mutation.id]:
        del creature.mutations[mutation.id]
    refold(content, creature)


def draw_gift(content: Content, creature: Creature, stream: Stream, tag: str) -> Gift | None:
    """Draw one that the creature lacks, and give it."""
    lacking = (gift for gift in content.gifts.values() if gift.id not in creature.gifts)
    if gift := _draw(creature, stream, lacking, tag):
        creature.gifts.append(gift.id)
        refold(content, creature)
    return gift


def conveyed(content: Content, monster: Monster) -> list[Gift]:
    """What eating it may give, in order of id."""
    sheet, gifts = base_sheet(content, monster), (gift for _, gift in sorted(content.gifts.items()))
    return [gift for gift in gifts if gift.id in monster.conveys or gift.conveyed_by.value(sheet)]


def why_not_worship(content: Content, creature: Creature, new: Patron | None) -> str | None:
    """With no new patron, why the present one cannot be left."""
    sheet, old = creature.sheet, content.patrons.get(creature.patron or "")
    if old is new:
        return f"You serve {old.name} already." if old else "You serve nobody."
    if old and old.jealous:
        return f"{old.name} will never let you go."
    if new and (not new.when.value(sheet) or sheet.body.banned_by(new.tagged)):
        return f"{new.name} does not accept such as you."
    return None


def swear(content: Content, creature: Creature, patron: Patron | None) -> None:
    creature.patron, creature.piety = (patron.id, patron.piety) if patron else (None, 0)
    refold(content, creature)


def draw_patron(content: Content, creature: Creature, stream: Stream, tag: str) -> Patron | None:
    """Being sworn at birth asks nobody's leave, so bans do not count."""
    options = sorted((each for each in content.patrons.values() if tag in each.tagged), key=_id)
    if not options:
        return None
    swear(content, creature, patron := stream.choice(options))
    return patron
