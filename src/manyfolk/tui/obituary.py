"""How a game stands, and how it ended."""

from datetime import date
from zlib import crc32

from manyfolk.game.view import View
from manyfolk.prose.document import Entry, Facts, Line, Point, Points, capital, facts, section
from manyfolk.prose.grammar import a_cause, death, item_name
from manyfolk.prose.records.voice import title
from manyfolk.prose.sheets import sheet_entry
from manyfolk.tui.home import Score


def build_name(view: View) -> str:
    content, hero = view.content, view.hero
    species = title(content, "species", hero.species or "")
    return f"{species} {title(content, 'classes', hero.cls or '')}"


def place(view: View) -> str:
    return f"on floor {view.depth}" if view.depth else f"in {view.content.floors[view.plan].name}"


def standing(view: View) -> str:
    trial = " (trial)" * view.state.start.is_trial
    return f"level {view.hero.level} {build_name(view)}, {place(view)}{trial}"


def fate(view: View) -> str:
    content, cause = view.content, view.state.cause
    ends = {
        "won": f"Slew {a_cause(content, cause)}",
        "died": capital(death(content, cause)),
        "retired": "Retired",
        None: "Alive",
    }
    return f"{ends[view.state.outcome]} {place(view)}"


def praise(view: View) -> list[str]:
    hero, foe = view.hero, a_cause(view.content, view.state.cause)
    deeds = f"Turns taken: {view.turn:,}. Foes slain: {sum(view.state.kills.values()):,}."
    return [f"{hero.name} has slain {foe}, and the deeps are quiet at last.", deeds]


def fingerprint(view: View) -> str:
    """Tells one finished game from another with the same name."""
    return f"{crc32(repr((view.state.start, view.state.steps, view.turn)).encode()):08x}"


def score(view: View) -> Score:
    hero, state = view.hero, view.state
    return Score(
        view.score, hero.name, build_name(view), hero.level, state.deepest, view.turn,
        state.outcome or "", fate(view), state.start.seed, date.today().isoformat(),
    )  # fmt: skip


def dump(view: View, last_words: Points | None = None) -> Entry:
    content, state = view.content, view.state
    pack = [
        Point(Line(item_name(content, item), " (equipped)" * item.worn)) for item in view.pack()
    ]
    kills = sorted(state.kills.items(), key=lambda kill: -kill[1])
    sections = [
        *section("", facts(
            ("Fate", fate(view)),
            ("Score", "none, for a trial" if state.start.is_trial else view.score),
            ("Turns", view.turn),
            ("Deepest floor", state.deepest),
            ("Gold", view.hero.gold),
            ("Seed", str(state.start.seed)),
        )),
        *section("Last messages", last_words),
        *sheet_entry(content, view.hero).sections,
        *section("Pack", Points(pack)),
        *section("Kills", Facts([(content.monsters[kind].name, n) for kind, n in kills])),
    ]  # fmt: skip
    return Entry(view.hero.name, f"Level {view.hero.level} {build_name(view)}", sections)
