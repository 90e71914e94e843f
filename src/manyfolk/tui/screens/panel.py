"""The hero's figures, and who is in view, beside the map."""

import re
from collections.abc import Iterator
from textwrap import wrap

from rich.segment import Segment

from manyfolk.content.words import ATTRIBUTES, Stat
from manyfolk.prose.document import capital
from manyfolk.prose.grammar import item_name
from manyfolk.prose.sheets import spell_slots
from manyfolk.rules.growth import toward_next_level
from manyfolk.tui import obituary, sights
from manyfolk.tui.play import Play
from manyfolk.tui.screens.ink import Ink
from manyfolk.tui.screens.rows import Row, clipped, width_of

_FEWEST_MONSTERS = 3


class Panel:
    def __init__(self, ink: Ink, play: Play, width: int) -> None:
        self.ink, self.play, self.view, self.width = ink, play, play.view, width

    def text(self, text: str, colour: str = "plain", bold: bool = False) -> Segment:
        return self.ink(clipped(text, self.width), colour, "panel", bold)

    def rows(self, height: int) -> list[Row]:
        """In a short window the gaps go first and then the figures, so that dangers still show."""
        hero, state = [*self._hero()], [*self._place(), *self._conditions()]
        rows, others = [*hero, [], *self._stats(), [], *state, []], [*self._monsters()]
        if len(rows) + len(others) > height:
            rows = [row for row in rows if row]
        if len(rows) + min(len(others), _FEWEST_MONSTERS) > height:
            rows = [row for row in (*hero, *state) if row]
        if len(others) > (room := max(1, height - len(rows))):
            others[room - 1 :] = [[self.text(f"and {len(others) - room + 1} more", "faint")]]
        rows += others
        worn = [[], *self._worn()] if height > 24 else []
        gap = height - len(rows) - len(worn)
        return rows + [[]] * gap + worn if gap >= 0 else rows

    def _hero(self) -> Iterator[Row]:
        view, hero, content = self.view, self.view.hero, self.view.content
        sheet, build = hero.sheet, obituary.build_name(view)
        yield [self.text(hero.name, "bright", True)]
        unnamed = hero.name == re.sub(r" \(.*?\)", "", build)  # but for the packs of twins
        lines = [] if unnamed else wrap(build, self.width, break_on_hyphens=False)
        yield from [[self.text(line, "faint")] for line in lines] or [[]]
        share = hero.hp / hero.max_hp
        tone = "danger" if sights.is_in_peril(view) else "good" if share > 2 / 3 else "bad"
        yield self._bar("Health", f"{hero.hp}/{hero.max_hp}", share, tone)
        if most := sheet[Stat.MAX_MANA]:
            yield self._bar("Mana", f"{hero.mana}/{most}", hero.mana / most, "blue")
        if slots := spell_slots(content, hero):
            for at, line in enumerate(wrap(" ".join(slots), self.width - 6)):
                yield [self.text("      " if at else "Slots ", "faint"), self.text(line)]
        share = toward_next_level(content, hero)
        yield self._bar(f"Level {hero.level}", f"{int(100 * share)}%", share, "magenta")

    def _stats(self) -> Iterator[Row]:
        hero, sheet = self.view.hero, self.view.hero.sheet
        scores = [(capital(it), sheet[it], bool(hero.drained.get(it))) for it in ATTRIBUTES]
        yield self._figures(scores[:3])
        yield self._figures(scores[3:])
        for figures in sights.FIGURES:
            yield self._figures([(label, sheet[name], False) for label, name in figures.items()])

    def _place(self) -> Iterator[Row]:
        view, hero, content = self.view, self.view.hero, self.view.content
        yield self._ends(sights.whereabouts(view), "accent", f"{hero.gold:,} $", "yellow")
        yield [self.text(f"Turn {view.turn:,}", "faint")]
        terrain = view.terrain(hero.cell)
        if pile := view.items_at(hero.cell):
            yield self._thing(pile[-1].glyph, pile[-1].colour, item_name(content, pile[-1]))
        if terrain and (sights.is_landmark(terrain) or terrain.traits):
            yield self._thing(terrain.glyph, terrain.colour, f"{terrain.name} here")

    def _thing(self, glyph: str, colour: str, name: str) -> Row:
        return [self.text(f"{glyph} ", colour), self.text(clipped(name, self.width - 2), "faint")]

    def _ends(self, left: str, colour: str, right: str, other: str) -> Row:
        room = self.width - len(right)
        return [self.text(clipped(left, room - 1).ljust(room), colour), self.text(right, other)]

    def _bar(self, label: str, figure: str, share: float, colour: str) -> Row:
        text = f" {label}{figure:>{self.width - len(label) - 2}} "
        full = max(share > 0, round(self.width * min(1, share)))
        return [
            self.ink(text[:full], "bright", f"{colour}/50"),
            self.ink(text[full:], "plain", "rule/45"),
        ]

    def _figures(self, figures: list[tuple[str, int, bool]]) -> Row:
        row, gap = [], " " * ((self.width - 18) // 2)
        for label, figure, lowered in figures:
            number = f"{figure:>{6 - len(label)}}"
            row += [
                self.text(label, "faint"),
                self.text(number + gap, "bad" if lowered else "plain"),
            ]
        return row

    def _conditions(self) -> Iterator[Row]:
        row: Row = []
        for label, tone in sights.conditions(self.play):
            if row and width_of(row) + len(label) > self.width:
                yield row
                row = []
            row += [self.text(label, tone, tone == "danger"), self.text("  ")]
        yield from [row] * bool(row)

    def _monsters(self) -> Iterator[Row]:
        view = self.view
        for seen in view.monsters():
            kind = view.content.monsters.get(seen.who.kind or "")
            name = clipped(sights.monster_name(view, seen), self.width - 2)
            state = ", ".join(sights.monster_state(view, seen))
            room = self.width - len(name) - 2
            glyph, colour = (sights.monster_glyph(kind), kind.colour) if kind else ("?", "plain")
            yield [
                self.text(f"{glyph} ", colour, True),
                self.text(name, "good" if seen.who.ally else "plain"),
                self.text(clipped(state, room - 1).rjust(room) if room > 4 else "", "faint"),
            ]

    def _worn(self) -> Iterator[Row]:
        for item in self.view.pack():
            if item.worn:
                yield self._thing(item.glyph, item.colour, item_name(self.view.content, item))
