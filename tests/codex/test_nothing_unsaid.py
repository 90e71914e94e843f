"""Changing any field of an effect, a trait or one of their parts must change its description."""

from itertools import product
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import pytest

from manyfolk.content import effects as e
from manyfolk.content import load
from manyfolk.content.fields import Part, Refers, Word
from manyfolk.content.folk import KitItem
from manyfolk.content.items import Use
from manyfolk.content.shares import Share
from manyfolk.content.traits import Attack, Trait, Trigger
from manyfolk.dice import Formula
from manyfolk.prose.records.effects import rows
from manyfolk.prose.records.fields import field_line
from manyfolk.prose.records.traits import attack_line
from manyfolk.prose.records.voice import Voice
from manyfolk.prose.text import point_lines

EFFECTS = [each for each in get_args(get_args(e.Effect)[0]) if each is not e.Say]
UNSAID = {
    (Trait, "tone"),  # a colour
    (Use, "refusal"),  # a message
    (KitItem, "native"),  # the species' page says what its gear is made as
}
WORDS = {"stats": ["ac", "stealth"], "flags": ["flies", "swims"]}
HEALS = [(e.Heal.model_construct(do="heal", amount=Formula.parse(n)),) for n in ("power", "amount")]


def samples(hint):
    """Some values of a type, which all differ."""
    origin, inner = get_origin(hint), get_args(hint)
    if hint == e.Effects:
        return [HEALS[0] + HEALS[1], HEALS[0]]
    if origin is Annotated:
        for mark in inner[1:]:
            if isinstance(mark, Refers):
                return list(load().of_kind(mark.kinds[0]))[:2]
            if isinstance(mark, Word):
                return WORDS.get(mark.kind, ["this", "that"])
        return samples(inner[0])
    if origin in (Union, UnionType):
        return [value for each in inner for value in samples(each)]
    if origin is Literal:
        return list(inner)
    if origin is tuple:
        return [(each,) for each in samples(inner[0])[:2]]
    if origin is dict:
        return [{samples(inner[0])[0]: each} for each in samples(inner[1])[:2]]
    if issubclass(hint, Part):
        return [made(hint, at) for at in (0, 1)]
    return {
        Formula: [Formula.parse("str"), Formula.parse("dex")],
        Share: [Share.parse("1/2"), Share.parse("1/3")],
        bool: [True, False],
        str: ["this", "that"],
        NoneType: [None],
    }[hint]


def choices(model):
    hints = get_type_hints(model, include_extras=True)
    return {name: samples(hints[name]) for name in model.model_fields}


def made(model, at):
    given = {name: values[at % len(values)] for name, values in choices(model).items()}
    return model.model_construct(**given)


class Holder(Part):
    value: object


def described(part):
    voice = Voice(load())
    if isinstance(part, Attack):
        return str(attack_line(voice, part))
    if isinstance(part, e.Row):
        table = e.Table.model_construct(rows=(part, e.Row.model_construct()))
        return " ".join(point_lines(rows(voice, table), 1000))
    if isinstance(part, Trigger):
        part = Trait.model_construct(triggers=(part,))
    value = {"it": part} if isinstance(part, Trait | Use) else (part,)
    return str(field_line(voice, Holder.model_construct(value=value), "value"))


@pytest.mark.parametrize("model", [*EFFECTS, Trait, Trigger, Attack, Use, KitItem, e.Row])
def test_every_field_is_described(model):
    fields = choices(model)
    full = {name: values[0] for name, values in fields.items()}
    # Some fields count only with one word of a closed list, or with another field left out.
    settings = [full, *({**full, name: each} for name in fields for each in fields[name][1:])]
    settings.append(
        {name: it for name, it in full.items() if model.model_fields[name].is_required()}
    )

    def is_said(name):
        first, *others = fields[name]
        return any(
            described(model.model_construct(**{**setting, name: first}))
            != described(model.model_construct(**{**setting, name: other}))
            for setting, other in product(settings, others)
        )

    unsaid = {name for name in fields if name != "do" and not is_said(name)}
    assert unsaid == {name for owner, name in UNSAID if owner is model}
