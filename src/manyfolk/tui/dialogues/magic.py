"""Spells and powers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

from manyfolk.content.magic import Spell
from manyfolk.content.words import Flag, Stat
from manyfolk.game import commands
from manyfolk.prose.document import Entry, Line, capital, facts, section
from manyfolk.prose.harm import damage_of
from manyfolk.prose.records import entry
from manyfolk.prose.sheets import spell_slots
from manyfolk.rules import casting
from manyfolk.tui.dialogues.aiming import carry_out
from manyfolk.tui.play import Play
from manyfolk.tui.questions import Dialogue, Menu, Option, lettered, place_of


def cast(play: Play, on_powers: bool = False) -> Dialogue[None]:
    known = {each.record.id: each for each in play.view.powers()}
    spells = lettered(_known(play, it) for it in known.values() if isinstance(it.record, Spell))
    powers = [_known(play, it) for it in known.values() if not isinstance(it.record, Spell)]
    if play.view.hero.sheet.body.studies:
        # Powers take capitals, so that neither a new spell nor a new power moves the other's key.
        free = (it for it in ascii_uppercase if all(each.key != it for each in spells))
        for option, letter in zip(powers, free, strict=False):
            option.key = letter
    options = lettered([*powers, *spells] if on_powers else [*spells, *powers])
    if play.view.can_study:
        options.append(Option("Study a new spell", "study", "+", tone="good", group="Books"))
    if not options:
        play.hint("You have no spells or powers yet.")
        return
    at = place_of(options[: len(powers)] if on_powers else options, play.last_power)
    choice = yield Menu(f"Spells and powers: {_means(play)}", options, at=at)
    if choice == "study":
        yield from study(play)
    elif choice:
        play.last_power, command = choice, commands.Cast(choice)
        is_attack = play.view.needs(command).aim or _damage(play, known[choice])
        steps = play.view.state.steps
        yield from carry_out(play, command, capital(known[choice].record.name))
        if is_attack and play.view.state.steps > steps:
            play.last_attack = choice
            play.tip("recast", "To do that again")


def recast(play: Play) -> Dialogue[None]:
    """A caster's answer to the key that fights."""
    hero, power = play.view.hero, play.last_attack
    if power in (*hero.sheet.body.powers, *hero.spells):
        name = capital(play.content.power(power).name)
        yield from carry_out(play, commands.Cast(power), name, at_nearest=True)
    else:
        yield from cast(play)


def _means(play: Play) -> str:
    hero = play.view.hero
    slots = spell_slots(play.content, hero)
    most = hero.sheet[Stat.MAX_MANA]
    means = [f"mana {hero.mana}/{most}"] * bool(most or not slots)
    return ", ".join(means + [f"slots {' '.join(slots)}"] * bool(slots))


def _cost(terms: casting.Terms) -> str:
    return f"tier {terms.cost}" if terms.casting.pays == "slot" else f"{terms.cost} mp"


def _damage(play: Play, terms: casting.Terms) -> str:
    return damage_of(play.content, terms.record.effects, play.view.scope_of(terms))


def _known(play: Play, terms: casting.Terms) -> Option:
    return Option(
        capital(terms.record.name),
        terms.record.id,
        note=f"{_cost(terms)}\t{terms.failure:3}%\t{_damage(play, terms):>7}",
        group=("Spells" if isinstance(terms.record, Spell) else "Powers") + "\tcost fail  damage",
        detail=partial(_detail, play, terms),
        barred=terms.refusal,
    )


def _detail(play: Play, terms: casting.Terms) -> Entry:
    whole = entry(play.content, terms.record, brief=True)
    figures = facts(
        ("Level", terms.level),
        ("Cost", _cost(terms)),
        ("Failure", f"{terms.failure}%"),
        ("Damage", _damage(play, terms)),
        ("Hunger", terms.food or None),
        ("Power", terms.power),
    )
    # The book's own cost and failure are left out, since they are not this caster's.
    parts = [*section("", Line(terms.record.text)), *section("For you", figures)]
    return replace(whole, sections=[*parts, *(it for it in whole.sections if it.title)])


def study(play: Play) -> Dialogue[None]:
    """The menu stays open, with the same letters, while there is more to learn and time for it."""
    view, hero = play.view, play.view.hero
    options = lettered(_unlearnt(play))
    if not options:
        play.hint("You carry no book with a spell that is new to you.")
        return
    keys = {each.value: each.key for each in options}
    granted = Flag.CHOOSES_SPELLS not in hero.sheet.flags
    text = "You do not choose: you are granted any one that is open to you." * granted
    while True:
        title = f"Study: you know {len(hero.spells)} of {hero.sheet[Stat.SPELLS_KNOWN]}"
        at = next((at for at, each in enumerate(options) if not each.barred), 0)
        if not (spell := (yield Menu(title, options, text, at, doing="learn"))):
            return
        play.do(commands.Study(spell))
        if play.by_line or view.state.outcome or view.threats() or not view.can_study:
            return
        options = [replace(each, key=keys.get(each.value, "")) for each in _unlearnt(play)]
        text = " ".join(map(str, play.news()))


def _unlearnt(play: Play) -> Iterator[Option]:
    for terms, why in play.view.book_spells():
        yield Option(
            capital(terms.record.name),
            terms.record.id,
            note=f"{terms.level:2}\t{_cost(terms):>6}\t{terms.failure:3}%",
            group="Spell\tlevel  cost fail",
            detail=partial(_detail, play, terms),
            barred=why,
        )
