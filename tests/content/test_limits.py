"""Each limit in docs/modding.md that `check` holds: a pack at the limit, and one just past it."""

from pathlib import Path

import pytest
from packs import write_pack

import manyfolk
from manyfolk.dice import Stream
from manyfolk.errors import FaultsError
from manyfolk.prose.records import entry
from manyfolk.prose.text import render
from manyfolk.rules.birth import Build, make_hero


def chain(link, end, length):
    return "".join(link.format(at=at, next=at + 1) for at in range(length)) + end.format(at=length)


def monster(name, *keys):
    return "\n".join((f"[monsters.{name}]", 'extends = "newt"', *keys))


def power(name, effect):
    return f"[powers.{name}]\neffects = [{{ {effect} }}]"


# By name: the limit, and a file that goes so far.
LIMITS = {
    "bytes": (5_000_000, lambda n: "#" * n),
    "text": (2000, lambda n: monster("wordy", f'text = "{"x" * n}"')),
    "ancestors": (
        20,
        lambda n: chain('[skills.a{at}]\nextends = "a{next}"\n', "[skills.a{at}]", n),
    ),
    "stats": (20, lambda n: chain('[stats.s{at}]\nstart = "s{next} + 1"\n', "[stats.s{at}]", n)),
    "lists": (
        20,
        lambda n: chain(
            '[lists.l{at}]\neffects = [{{ do = "list", list = "l{next}" }}]\n',
            "[lists.l{at}]\neffects = []",
            n,
        ),
    ),
    "attacks": (20, lambda n: monster("busy", "attacks = [", '{ method = "bite" },' * n, "]")),
    "level": (1000, lambda n: monster("old", f"level = {n}")),
    "count": (1000, lambda n: power("horde", f'do = "summon", count = {n}')),
    "formula": (4000, lambda n: f'[stats.long]\nstart = "1{" " * (n - 3)}+1"'),
    "nesting": (60, lambda n: f'[stats.deep]\nstart = "{"min(level," * n}1{")" * n}"'),
    "number": (10**9, lambda n: monster("heavy", f"weight = {n}")),
    "dice": (10_000, lambda n: power("mend", f'do = "heal", amount = "{n}d6"')),
    "results": (
        100_000,
        lambda n: monster("wide", f'attacks = [{{ method = "bite", damage = "1d{n}" }}]'),
    ),
}


def pack_at(folder, past):
    pack = write_pack(folder, "")
    for name, (limit, text) in LIMITS.items():
        (pack / f"{name}.toml").write_text(text(limit + past))
    return pack


def test_a_pack_at_every_limit_loads_and_can_be_described(tmp_path):
    content = manyfolk.load(pack_at(tmp_path, 0))
    hero = make_hero(content, Build("human", "warrior"), Stream(0))
    assert [hero.sheet[name] for name in ("s0", "long", "deep")] == [20, 2, 1]
    for _, record in content.records():
        if record.pack == "my-mod":
            assert "from my-mod" in render(entry(content, record, hero))


def test_one_step_past_a_limit_is_refused_with_that_limit(tmp_path):
    with pytest.raises(FaultsError) as refusal:
        manyfolk.load(pack_at(tmp_path, 1))
    said = {Path(fault.file).stem: fault.message for fault in refusal.value.faults}
    assert [name for name, (n, _) in LIMITS.items() if f"{n:,}" not in said.get(name, "")] == []
