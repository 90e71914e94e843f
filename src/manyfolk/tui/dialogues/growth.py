"""Skills and attributes."""

from functools import partial

from manyfolk.content.folk import Skill
from manyfolk.content.words import ATTRIBUTES
from manyfolk.game import commands
from manyfolk.prose.comparison import changes
from manyfolk.prose.document import Entry, Facts, Line, capital, facts, section
from manyfolk.rules.growth import origins, shown_variant
from manyfolk.rules.skills import aptitude, toward_next
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Dialogue, Menu, Option, lettered, place_of


def skills(play: Play) -> Dialogue[None]:
    hero, chosen = play.view.hero, None
    text = "Skills grow as you use them. Choose one to switch its training off or on."
    order = sorted(play.content.skills.values(), key=lambda each: not hero.skills.get(each.id))
    while True:
        options = lettered(_skill(play, each) for each in order)
        title = f"Skills: {hero.practice:,} practice to spend"
        chosen = yield Menu(title, options, text, place_of(options, chosen), chosen is not None)
        if chosen is None:
            return
        on = chosen in hero.resting_skills
        play.do(commands.Train(chosen, on))
        play.say(f"You {'resume' if on else 'stop'} training {play.content.skills[chosen].name}.")


def _skill(play: Play, skill: Skill) -> Option:
    content, hero = play.content, play.view.hero
    level, off = hero.skills.get(skill.id, 0), skill.id in hero.resting_skills
    cost = aptitude(origins(content, hero)[0], shown_variant(content, hero), skill.id)

    def detail() -> Entry:
        share = toward_next(content, hero, skill.id)
        figures = facts(
            ("Level", level),
            ("Toward the next", f"{share:.0%}" * (level < content.rulebook.growth.max_skill)),
            ("Cost to you", f"{cost}% (lower is better)"),
            ("Training", "off" if off else "on"),
        )
        return Entry(capital(skill.name), "", [*section("", Line(skill.text), figures)])

    return Option(
        capital(skill.name) + " (off)" * off,
        skill.id,
        note=f"{level:2}\t{cost:4}%",
        tone="faint" if off else "plain",
        group=("Trained" if level else "Untrained") + "\tlevel  cost",
        detail=detail,
    )


def raise_attribute(play: Play) -> Dialogue[None]:
    content, hero = play.content, play.view.hero
    if not hero.raises:
        play.hint("You have no attribute point to place.")
    while hero.raises:
        options = [
            Option(
                capital(stat.name),
                name,
                note=str(hero.sheet[name]),
                detail=partial(_if_raised, play, name),
            )
            for name in ATTRIBUTES
            for stat in [content.stat_named[name]]
        ]
        chosen = yield Menu(f"Raise an attribute: {hero.raises} to place", lettered(options))
        if chosen is None:
            return
        play.do(commands.Raise(chosen))


def _if_raised(play: Play, name: str) -> Entry:
    content, stat = play.content, play.content.stat_named[name]
    rows = [*changes(content, play.view.hero.sheet, play.view.sheet_if_raised(name))]
    casts = (
        play.view.hero.sheet.body.studies and origins(content, play.view.hero)[1].attribute == name
    )
    words = Line(stat.text, " You cast by it." if casts else None)
    parts = [*section("", words), *section("If you raise it", Facts(rows))]
    return Entry(capital(stat.name), "", parts)
