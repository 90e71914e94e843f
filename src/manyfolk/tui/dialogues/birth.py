"""Making a character."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from secrets import randbelow
from typing import TYPE_CHECKING

from manyfolk.content import Content, find
from manyfolk.content.folk import Class, Species
from manyfolk.content.words import Stat
from manyfolk.dice import Stream
from manyfolk.errors import ManyfolkError
from manyfolk.prose.document import Entry, Line, capital, section
from manyfolk.prose.records import entry
from manyfolk.prose.records.voice import title
from manyfolk.prose.sheets import sheet_entry
from manyfolk.rules import birth
from manyfolk.rules.birth import Build
from manyfolk.rules.growth import experience_percent
from manyfolk.tui.home import Home, LastBuild, read_note, tidy_name, why_not_name
from manyfolk.tui.questions import (
    Dialogue,
    Menu,
    Option,
    Prompt,
    led_by,
    lettered,
    place_of,
    titled,
)

if TYPE_CHECKING:
    from manyfolk.tui.sitting import Wish

Finish = Callable[[Build], Dialogue[Build | None]]
_RANDOM = "Any species, in any class that will have it."


def choose_build(content: Content, home: Home, wish: "Wish") -> Dialogue[Build | None]:
    """Ask for whatever the command line left open."""
    species = find(content.species, wish.species, "species") if wish.species else None
    cls = find(content.classes, wish.cls, "class") if wish.cls else None
    if species and cls:
        given = Build(species.id, cls.id, wish.level, wish.choices)
        return replace(given, name=wish.name or home.free_name(_pair_name(content, given)))
    finish = partial(_finish, content, home, wish)
    if species or cls:
        return (yield from _pair(content, species, cls, finish))
    return (yield from _offer(content, home, wish, finish))


def _finish(content: Content, home: Home, wish: "Wish", build: Build) -> Dialogue[Build | None]:
    """Its choices and its name. Backing out of these leads to the menu that came before."""
    choices = build.choices or wish.choices or (yield from _choices(content, build))
    if choices is not None and (name := wish.name or (yield from _name(content, home, build))):
        return replace(build, level=wish.level, choices=choices, name=name)
    return None


def _offer(content: Content, home: Home, wish: "Wish", finish: Finish) -> Dialogue[Build | None]:
    options = [
        _ready_made(content, Build(each.species, each.cls), each.text, "Good to start with")
        for each in content.pairings.values()
    ]
    own = "Your own"
    pick = (
        f"Pick one of {len(content.species)} species, then one of {len(content.classes)} classes."
    )
    options += [
        Option("Choose species and class", "own", "o", group=own, detail=_words(pick)),
        Option("Random", "random", "r", group=own, detail=_words(_RANDOM)),
    ]
    if last := _last_build(content, home):
        again = _ready_made(content, last, "The character that you made last.", own)
        options.append(replace(again, label="Same as last time", key="s"))
    answer = None
    while True:
        answer = yield Menu("Who will you be?", lettered(options), at=place_of(options, answer))
        if answer is None:
            return None
        if answer == "random":
            seed = randbelow(10**9) if wish.seed is None else wish.seed
            build = yield from finish(birth.random_build(content, Stream(seed)))
        else:
            build = yield from (
                _pair(content, None, None, finish) if answer == "own" else finish(answer)
            )
        if build:
            return build


def _words(text: str) -> "partial[Entry]":
    return partial(Entry, "", "", [*section("", Line(text))])


def _ready_made(content: Content, build: Build, text: str, group: str) -> Option:
    def detail() -> Entry:
        sheet = sheet_entry(content, birth.make_hero(content, build, Stream(0)))
        sections = [*section("", Line(text)), *sheet.sections]
        return replace(sheet, subtitle="One such, at birth", sections=sections)

    return Option(_pair_name(content, build), build, group=group, detail=detail)


def _pair_name(content: Content, build: Build) -> str:
    return f"{content.species[build.species].name} {content.classes[build.cls].name}"


def _last_build(content: Content, home: Home) -> Build | None:
    last = read_note(LastBuild, home.last_build)
    if not last or last.species not in content.species or last.cls not in content.classes:
        return None
    build = Build(last.species, last.cls, choices=tuple(last.choices.split()))
    try:
        birth.sheet(content, build)
    except ManyfolkError:  # the packs have changed since
        return None
    return build


def _pair(
    content: Content, species: Species | None, cls: Class | None, finish: Finish
) -> Dialogue[Build | None]:
    if species:
        return (yield from _class_for(content, species, finish))
    options, folk = [_option(content, each, each, cls) for each in content.species.values()], None
    while folk := (yield Menu("Choose a species", options, at=place_of(options, folk))):
        rest = finish(Build(folk.id, cls.id)) if cls else _class_for(content, folk, finish)
        if build := (yield from rest):
            return build
    return None


def _class_for(content: Content, folk: Species, finish: Finish) -> Dialogue[Build | None]:
    options, cls = [_option(content, each, folk, each) for each in content.classes.values()], None
    title = f"Choose a class for your {folk.name}"
    while cls := (yield Menu(title, options, at=place_of(options, cls))):
        if build := (yield from finish(Build(folk.id, cls.id))):
            return build
    return None


def _option(content: Content, record: Species | Class, folk: Species, cls: Class | None) -> Option:
    label = title(content, "species" if record is folk else "classes", record.id)
    option = Option(label, record, group=capital(record.pack))
    scores = birth.base_attributes(folk, cls).items()
    cost = experience_percent(folk, cls) if cls else folk.experience_percent
    gist = (
        f"{', '.join(f'{capital(name)} {max(1, n)}' for name, n in scores)}. Levels cost {cost}%."
    )
    if cls and not birth.admits(folk, cls):
        option.note, option.barred = "closed", f"{cls.name} does not admit {folk.name}."
    elif cls:
        cap = birth.sheet(content, Build(folk.id, cls.id, gear=()))[Stat.MAX_LEVEL]
        if cap < birth.MAX_LEVEL:
            option.note, option.tone = f"cap {cap}", "bad"
            gist = f"A challenge: this pair stops at level {cap}. {gist}"

    def detail() -> Entry:
        whole = entry(content, record)
        return led_by(whole, [*section("", Line(gist)), *titled(whole, "What it gains")])

    option.detail = detail
    return option


def _choices(content: Content, build: Build) -> Dialogue[tuple[str, ...] | None]:
    picks: list[str] = []
    for choice in content.classes[build.cls].choices:
        gifts = [content.gifts[each] for each in choice.gifts if each not in picks]
        options = [
            Option(capital(it.name), it.id, detail=partial(entry, content, it)) for it in gifts
        ]
        if len(options) > 1:
            picks.append((yield Menu(f"Choose your {choice.name}", lettered(options))))
            if picks[-1] is None:
                return None
        else:
            picks += [each.id for each in gifts]
    return tuple(picks)


def _name(content: Content, home: Home, build: Build) -> Dialogue[str | None]:
    pair, complaint = _pair_name(content, build), ""
    while typed := (yield Prompt(f"Name your {pair}", home.free_name(pair), complaint)):
        name = tidy_name(typed)
        why = why_not_name(name) or (home.save_of(name).exists() and f"{name} is still alive")
        if not why:
            return name
        complaint = f"{capital(why)}."
    return None
