"""The engine and the packs keep to their own sides, and nothing is declared for show."""

import ast
import re
from pathlib import Path

import manyfolk
from manyfolk.content.words import Flag, Stat, words_of

SOURCE = Path(manyfolk.__file__).parent
MODULES = {path: path.read_text("utf-8") for path in SOURCE.rglob("*.py")}
ENGINE = "\n".join(
    text
    for path, text in MODULES.items()
    if {"rules", "game"} & set(path.relative_to(SOURCE).parts)
)


def test_each_stat_and_flag_of_the_engine_is_declared_by_a_pack_and_read_by_a_rule():
    content = manyfolk.load()
    assert set(words_of(Stat).values()) <= set(content.stat_named)
    assert set(words_of(Flag).values()) <= set(content.flag_named)
    names = [f"{each.__name__}.{name}" for each in (Stat, Flag) for name in words_of(each)]
    assert [name for name in names if name not in ENGINE and ".SUSTAIN_" not in name] == []


def test_each_stat_and_flag_of_the_packs_is_read():
    content = manyfolk.load()
    read = {name.rpartition(".")[2] for name in content.variables_read}
    read |= {*words_of(Stat).values(), *words_of(Flag).values()}
    acting = {name for name, flag in content.flag_named.items() if flag.traits}
    assert (set(content.stat_named) | set(content.flag_named)) - read - acting == set()


def test_each_skill_feeds_a_rule():
    content = manyfolk.load()
    read = {name.rpartition("skill.")[2].replace("_", "-") for name in content.variables_read}
    used = {kind.skill for kind in content.items.values()}
    used |= {school for spell in content.spells.values() for school in spell.schools}
    assert len(content.skills) == 34
    assert [s for s in content.skills if s not in used and s.partition(":")[2] not in read] == []


def test_no_python_file_holds_the_id_of_a_record():
    content = manyfolk.load()
    kinds = ("species", "classes", "monsters", "elements", "spells", "items")
    ids = {full_id for kind in kinds for full_id in content.of_kind(kind)}
    # A one-word name may be a plain word of the rules too, such as `time` or `gold`.
    names = ids | {name for each in ids if re.search("-", name := each.partition(":")[2])}
    names |= {each.partition(":")[2] for each in (*content.species, *content.classes)}
    for path, text in MODULES.items():
        texts = {node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant)}
        assert texts & names == set(), path
