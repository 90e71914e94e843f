import contextlib
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from manyfolk.dice import Formula, FormulaError, Stream

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 + 3 * 4", 14),
        ("-7 / 2", -3),
        ("7 / -2", -3),
        ("-7 % 3", -1),
        ("5 * level / 4", 8),
        ("level / (level - 7)", 0),
        ("level >= 7 and not level > 7", 1),
        ("0 or level", 1),
        ("min(level, 3, 5) + max(1, 2)", 5),
        ("if(level < 7, 1, 2)", 2),
        ("step(level, 1: 2, 7: 3, 10: 4)", 3),
        ("step(level, 8: 2)", 0),
        ("pick(level, 10, 20, 30)", 30),
        ("pick(0, 10, 20, 30)", 10),
        (" LEVEL\n+ 1 ", 8),
    ],
)
def test_arithmetic(text, expected):
    assert Formula.parse(text).value({"level": 7}) == expected


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("3d6 + 2", 3 @ d(6) + 2),
        ("3d(4 + level / 3)", 3 @ d(6)),
        ("(1d4)d6", d(4) @ d(6)),
        ("1d(1 + 1d(1 + level / 3))", (1 + d(3)).map(lambda n: d(n))),
        ("max(0, 2d8 - rand(5))", (2 @ d(8) - d(5) + 1).clip(0)),
        ("600 / (8 + 1d4)", 600 // (8 + d(4))),
        ("if(1d20 >= 9, 2d6, 0)", (d(20) >= 9).if_else(2 @ d(6), 0)),
        ("1d6 * 1d6 % 5", d(6) * d(6) % 5),
        ("pick(1d3, 1, 1d4, 100)", d(3).map({1: 1, 2: d(4), 3: 100})),
        ("0d70 + 2d0", d(1) - 1),
    ],
)
def test_odds_agree_with_icepool(text, oracle):
    ours = dict(Formula.parse(text).distribution({"level": 7}).items())
    assert ours == pytest.approx({n: float(oracle.probability(n)) for n in oracle.outcomes()})


def test_a_roll_given_to_a_formula_is_rolled_once():
    twice = Formula.parse("damage - damage").given("damage", Formula.parse("1d6"))
    assert dict(twice.distribution().items()) == pytest.approx({0: 1})
    assert {twice.roll(Stream(seed)) for seed in range(20)} == {0}


formulas = st.recursive(
    st.sampled_from(["0", "2", "-3", "level", "1d4", "2d3", "rand(3)"]),
    lambda inner: st.one_of(
        st.builds(
            "({}) {} ({})".format, inner, st.sampled_from([*"+-*<", "==", "and", "or"]), inner
        ),
        st.builds("({}) {} (1d3 - 2)".format, inner, st.sampled_from("/%")),
        st.builds("min({}, {})".format, inner, inner),
        st.builds("if({}, {}, {})".format, inner, inner, inner),
        st.builds("step({}, 1: {}, 3: {})".format, inner, inner, inner),
        st.builds("-(not ({}))".format, inner),
    ),
    max_leaves=5,
)


@seeded
@given(formulas)
def test_rolling_follows_the_odds(text):
    formula, stream = Formula.parse(text), Stream(1)
    odds = dict(formula.distribution({"level": 2}).items())
    rolls = Counter(formula.roll(stream, {"level": 2}) for _ in range(400))
    assert set(rolls) <= set(odds)
    assert all(abs(rolls[value] / 400 - chance) < 0.11 for value, chance in odds.items())


@seeded
@given(formulas)
def test_printing_keeps_the_meaning(text):
    formula = Formula.parse(text)
    assert Formula.parse(str(Formula(formula.node))) == formula


@seeded
@given(st.text("0123456789d()+-*/%,:<= levminaxf", max_size=14))
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(FormulaError):
        odds = Formula.parse(text).distribution()
        assert odds.chances.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("999999d999999", "too many"),
        ("1000d1000", "limit"),
        ("(1d3000)d(1d30)", "too long"),
        ("(" * 500 + "1" + ")" * 500, "nests"),
        ("+".join("1" * 1000), "nests"),
        ("1.5", "whole numbers"),
        ("level = 3", "=="),
        ("1 / 0", "zero"),
        ("mx(1, 2)", "did you mean 'max'"),
        ("1 < 2 < 3", "and"),
        ("2d", "the end"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(FormulaError, match=cause):
        Formula.parse(text).distribution()


def test_streams_repeat_and_are_independent():
    def draws(*key):
        stream = Stream(*key)
        return [stream.below(1000) for _ in range(5)]

    assert draws(7, "map") == draws(7, "map") != draws(7, "play")
