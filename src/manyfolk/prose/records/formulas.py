"""Formulas in words, as amounts and as conditions. Either can stand inside the other."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby

from manyfolk.dice import Formula
from manyfolk.dice.binding import bind, substitute
from manyfolk.dice.tree import (
    BINDING,
    COMPARE,
    DICE,
    NEGATE,
    Apply,
    Dice,
    If,
    Let,
    Node,
    Rand,
    Steps,
    has_dice,
    variables,
)
from manyfolk.prose.document import Line, Piece, joined
from manyfolk.prose.records.levels import at_levels, by_level, steps
from manyfolk.prose.records.states import owned, state
from manyfolk.prose.records.voice import Voice, owning

TIMES = "\N{MULTIPLICATION SIGN}"
# How tightly a phrase holds together, on the scale of the operators: a clause, and a single term.
_LOOSE, _WHOLE = 1, DICE + 1
_COMPARED = {
    "<": "is under", "<=": "is at most", ">": "is over", ">=": "is at least",
    "==": "is", "!=": "is not",
}  # fmt: skip
_REVERSED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_FEW = 6  # steps that are easier to read than the formula behind them


# --- Amounts ---


def amount(voice: Voice, formula: Formula) -> Line:
    """A formula that stands at the end of a clause."""
    return _amount(voice, voice.node(formula))


def figure(voice: Voice, formula: Formula) -> Line:
    """A formula that stands before a noun, and so is in brackets unless it is one term."""
    node = voice.node(formula)
    phrase = isinstance(node, str) and " " in str(voice.noun(node))
    return _amount(voice, node, _WHOLE if phrase else BINDING["*"])


def counted(voice: Voice, formula: Formula, noun: str) -> Line:
    return Line(figure(voice, formula), " ", noun, "" if voice.node(formula) == 1 else "s")


def how_often(voice: Voice, percent: Formula) -> Line:
    node = voice.node(percent)
    return Line(_amount(voice, node, 0 if isinstance(node, int) else _WHOLE), "% of the time")


def growing(voice: Voice, formula: Formula, sign: str = "", unit: str = "", since: int = 1) -> Line:
    """A stat's part. If only the level decides it, this says what it comes to.

    `since` is the first level at which it counts.
    """

    def signed(value: int) -> Line:
        return Line(sign if value >= 0 else "", value, unit)

    node = voice.node(formula)
    if isinstance(node, int):
        return signed(node)
    if values := by_level(voice, node):
        return _through_the_levels(values, since, signed, amount(voice, formula))
    match node:
        case If(test, int(then), int(otherwise)) if then:
            rest = Line("; otherwise ", signed(otherwise)) if otherwise else None
            return Line(signed(then), _if(voice, test), rest)
        case If(test, 0, int(otherwise)):
            return Line(signed(otherwise), " unless ", _test(voice, test))
    return Line(sign, _amount(voice, node, _WHOLE if unit else BINDING["*"] * bool(sign)), unit)


def _through_the_levels(
    values: list[int], since: int, signed: Callable[[int], Line], written: Line
) -> Line:
    top = len(values)
    if values[0] and values == [values[0] * at for at in range(1, top + 1)]:
        return Line(signed(values[0]), " a level")
    values = [values[max(at, since) - 1] for at in range(1, top + 1)]
    changes, steady = list(steps(values)), values in (sorted(values), sorted(values)[::-1])
    if not steady and len(counts := Counter(values)) <= _FEW:
        usual, *others = (value for value, _ in counts.most_common())
        places = {n: [at for at, value in enumerate(values, 1) if value == n] for n in others}
        odd = (Line(signed(value), " ", at_levels(at, top)) for value, at in places.items())
        return Line(signed(usual), ", but ", joined(odd, "; "))
    if len(changes) <= _FEW or not steady or len(str(written)) > 50:
        shown = changes[1:] if len(changes) > 1 and not values[0] else changes
        later = [at for at, _ in shown if at > 1]
        starts = {at: f" from level {at}" if at == later[0] else f" from {at}" for at in later}
        return joined(Line(signed(n), starts.get(at)) for at, n in shown)
    way = f" at level {since}, {'rising' if values[0] < values[-1] else 'falling'} to "
    return Line(signed(values[0]), way, signed(values[-1]), f" at {top} (", written, ")")


def _amount(voice: Voice, node: Node, above: int = 0) -> Line:
    """In brackets unless it binds more tightly than `above`."""
    text, binding = _phrase(voice, node)
    return text if binding > above else Line("(", text, ")")


def _phrase(voice: Voice, node: Node) -> tuple[Line, int]:
    """The words for a node, and how tightly they bind."""

    def part(each: Node, above: int = _LOOSE) -> Line:
        return _amount(voice, each, above)

    def side(each: Node) -> Line:
        return Line(each) if isinstance(each, int) else Line("(", part(each, 0), ")")

    match node:
        case int():
            return Line(node), _WHOLE
        case _ if _is_test(voice, node):
            return Line(1, _if(voice, node)), _LOOSE
        case str():
            return voice.noun(node), _WHOLE
        case Dice(number, sides):
            return Line(side(number), "d", side(sides)), _WHOLE
        case Rand(limit):
            return Line("0 to ", part(_less_one(limit))), _LOOSE
        case If(test, then, 0):
            return Line(part(then), _if(voice, test)), _LOOSE
        case If(test, 0, otherwise):
            return Line(part(otherwise), " unless ", _test(voice, test)), _LOOSE
        case If(test, then, otherwise):
            rest = part(otherwise, 0 if isinstance(otherwise, If) else _LOOSE)
            return Line(part(then), _if(voice, test), "; otherwise ", rest), _LOOSE
        case Steps(key, thresholds, (below, *values)):
            rows = [Line(part(below), " at first")] if below not in (0, values[0]) else []
            for value, run in groupby(zip(thresholds, values, strict=True), key=lambda r: r[1]):
                named = None if rows and len(values) > 3 else Line(part(key, DICE), " ")
                rows.append(Line(part(value), " from ", named, next(run)[0]))
            return joined(rows), _LOOSE
        case Apply("/", Apply("*", left, str(name)), 100) if _is_percent(voice, name):
            inner = part(left, 0 if isinstance(left, Apply) else _LOOSE)
            return Line(inner, ", scaled by ", voice.stat(name)), _LOOSE
        case Apply("*", test, other) if _is_test(voice, test):
            return _phrase(voice, If(test, other, 0))
        case Apply("*", other, test) if _is_test(voice, test):
            return _phrase(voice, If(test, other, 0))
        case Apply("min" | "max" as name, int(bound), other) | Apply(
            "min" | "max" as name, other, int(bound)
        ):
            inner = part(other, 0 if isinstance(other, Apply) else _LOOSE)
            return Line(inner, ", at most " if name == "min" else ", at least ", bound), _LOOSE
        case Apply("min" | "max" as name, left, right):
            which = "the lesser of " if name == "min" else "the greater of "
            return Line(which, part(left), " and ", part(right)), _LOOSE
        case Apply("+", left, If(test, int(less), 0) | Apply("*", test, int(less))) if less < 0:
            taken = If(test, -less, 0) if isinstance(node.right, If) else Apply("*", test, -less)
            return _phrase(voice, Apply("-", left, taken))
        case Apply("-", 0, right):
            return Line("-", part(right, NEGATE)), NEGATE
        case Apply(symbol, left, right):
            binding, shown = BINDING[symbol], {"*": TIMES, "%": "mod"}.get(symbol, symbol)
            return Line(part(left, binding - 1), f" {shown} ", part(right, binding)), binding
        case Let(name, value, body):
            return Line(part(substitute(body, name, "x")), ", where x is ", part(value)), _LOOSE
    raise AssertionError(node)


def _is_percent(voice: Voice, name: str) -> bool:
    stat = voice.content.stat_named.get(name)
    return stat is not None and stat.fold == "percent"


def _if(voice: Voice, test: Node) -> Line:
    return Line(" ", whenever(voice, Formula(test)) or "always")


def _less_one(node: Node) -> Node:
    if isinstance(node, Apply) and node.operator == "+" and 1 in node[1:]:
        return node.left if node.right == 1 else node.right
    return bind(Apply("-", node, 1), lambda name: name)


# --- Conditions ---


def condition(voice: Voice, formula: Formula, holds: bool = True) -> Line:
    """A clause that can follow `if` or `while`."""
    return _test(voice, voice.node(formula), holds)


def always(voice: Voice, formula: Formula) -> bool:
    node = voice.node(formula)
    return isinstance(node, int) and node != 0


def never(voice: Voice, formula: Formula) -> bool:
    return voice.node(formula) == 0


def whenever(voice: Voice, formula: Formula, word: str = "if") -> Line:
    """A whole phrase, such as `from level 7` or `if it flies`. Empty if it always holds."""
    node = voice.node(formula)
    if isinstance(node, int):
        return Line(None if node else "never")
    levels, rest = list(voice.levels), []
    for term in _terms(node, "and"):
        if values := by_level(voice, term):
            levels = [at for at in levels if values[at - 1]]
        else:
            rest.append(term)
    clause = _listed(voice, rest, " and ", True) if rest else None
    return joined((at_levels(levels, voice.levels[-1]), clause and Line(word, " ", clause)))


def _terms(node: Node, joint: str) -> Iterator[Node]:
    if isinstance(node, Apply) and node.operator == joint:
        yield from _terms(node.left, joint)
        yield from _terms(node.right, joint)
    elif not (joint == "and" and isinstance(node, int) and node) and (joint, node) != ("or", 0):
        yield node


def _is_test(voice: Voice, node: Node) -> bool:
    if isinstance(node, Apply):
        return BINDING.get(node.operator, _WHOLE) <= COMPARE
    return isinstance(node, str) and voice.is_state(node)


def _test(voice: Voice, node: Node, holds: bool = True) -> Line:
    return joined(_clause(voice, node, holds), " ")


def _listed(voice: Voice, terms: list[Node], joint: str, holds: bool) -> Line:
    clauses: list[Piece] = []
    last, spoken = "", [_clause(voice, term, holds) for term in terms]
    # A verb is said once only if all share it, and no `not` would leave the joint in doubt.
    shared = len({(subject, said.spans[:1]) for subject, said in spoken}) == 1
    for term, (subject, said) in zip(terms, spoken, strict=True):
        if shared and last and said.spans[1:] and " not" not in str(said.spans[0]):
            said = Line(*said.spans[1:])
        if (
            len(terms) > 1
            and _joint(term, holds) not in ("", joint)
            and not _band(voice, term, holds)
        ):
            said = Line("(", said, ")")
        clauses.append(said if subject and subject == last else joined((subject, said), " "))
        last = subject
    return joined(clauses, last=joint)


def _joint(node: Node, holds: bool) -> str:
    """The word that joins a test's terms once any `not` is carried inside, if it has several."""
    match node:
        case Apply("==", inner, 0):
            return _joint(inner, not holds)
        case If():
            return " or " if holds else " and "
        case Apply("and" | "or" as word, _, _):
            return " and " if (word == "and") == holds else " or "
    return ""


def _clause(voice: Voice, node: Node, holds: bool) -> tuple[str, Line]:
    """Its subject, if the next clause could share it, and the rest."""
    if band := _band(voice, node, holds):
        return "", band
    match node:
        case int():
            return "", Line("this is always so" if bool(node) == holds else "this is never so")
        case str():
            return state(voice, node, holds)
        case Apply("and" | "or" as joint, _, _):
            return "", _listed(voice, list(_terms(node, joint)), _joint(node, holds), holds)
        case If(test, then, otherwise) if _is_test(voice, then) and _is_test(voice, otherwise):
            either = Apply("and", test, then), Apply("and", Apply("==", test, 0), otherwise)
            return _clause(voice, Apply("or", *either), holds)
        case Apply("==", inner, 0) if isinstance(inner, str) or _is_test(voice, inner):
            return _clause(voice, inner, not holds)
        case Apply("==", Dice(1, int(sides)), int(face)) if 1 <= face <= sides:
            return "", Line(f"a chance of {1 if holds else sides - 1} in {sides} comes up")
        case Apply("==", Rand(int(sides)), 0) | Rand(int(sides)) if sides > 0:
            rare = holds == isinstance(node, Apply)
            return "", Line(f"a chance of {1 if rare else sides - 1} in {sides} comes up")
        case Apply("==", Apply("%", left, int(every)), 0):
            said = " is a multiple of " if holds else " is not a multiple of "
            return "", Line(_subject(voice, left), said, every)
        case Apply("==", str(name), int(code)) if (
            name.endswith("monster.glyph") and 32 < code < 127
        ):
            return "", Line(owned(voice, name), " is " if holds else " is not ", f"'{chr(code)}'")
        case Apply(symbol, left, right) if symbol in _COMPARED:
            said = _COMPARED[symbol if holds else _REVERSED[symbol]]
            if isinstance(left, str) and str(voice.noun(left)).endswith(("points", "charges")):
                said = said.replace("is", "are")
            return "", Line(_subject(voice, left), f" {said} ", _subject(voice, right))
    return "", Line(_amount(voice, node, _LOOSE), " is not 0" if holds else " is 0")


def _subject(voice: Voice, node: Node) -> Line:
    return owned(voice, node) if isinstance(node, str) else _amount(voice, node, _LOOSE)


def _band(voice: Voice, node: Node, holds: bool) -> Line | None:
    """A test of the hunger band alone, as the satiation that it stands for."""
    bands = voice.content.rulebook.world.hunger
    names = set(variables(node))
    if names not in ({"hunger"}, {"target.hunger"}) or has_dice(node):
        return None
    if not isinstance(bands.node, Steps) or bands.node.key != "satiation":
        return None
    (name,) = names
    starts = (bands.node.thresholds[0] - 1, *bands.node.thresholds)
    held = [bool(Formula(node).value({name: bands.value({"satiation": s})})) for s in starts]
    spans = []
    for passes, run in groupby(range(len(starts)), key=held.__getitem__):
        places = list(run)
        low, after = starts[places[0]], places[-1] + 1
        if passes == holds and after == len(starts):
            spans.append(f"{low} or more" if places[0] else "anything")
        elif passes == holds:
            spans.append(f"{low} to {starts[after] - 1}" if places[0] else f"under {starts[after]}")
    whose = owning(voice.me if name == "hunger" else voice.foe)
    return Line(whose, "satiation is ", joined(spans, " or ")) if spans else None
