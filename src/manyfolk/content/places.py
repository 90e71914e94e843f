"""Terrain, and the plans from which floors are made."""

from typing import Annotated, Literal

from pydantic import Field

from manyfolk.content import fields as f
from manyfolk.content.effects import Effects
from manyfolk.content.fields import EMPTY, HUNDRED, ONE, ZERO, DepthRoll, Part, Record, Tag
from manyfolk.content.items import Uses
from manyfolk.content.traits import Traits
from manyfolk.content.words import Colour


class Terrain(Record):
    glyph: f.Glyph
    colour: Colour = "gray"
    solid: bool = False
    """It stops sight and missiles."""
    passable: f.SheetFormula | None = None
    """Who can enter it. By default everyone, unless it is solid."""
    permanent: bool = False
    """Nothing changes it."""
    dangerous: f.SheetFormula = ZERO
    """Those for whom this is not 0 walk around it where they can."""
    swallows: bool = False
    """Items that fall here are lost."""
    stairs: Literal["up", "down"] | None = None
    opens_to: f.TerrainId | None = None
    """What a creature with hands turns it into by walking at it."""
    closes_to: f.TerrainId | None = None
    dug_to: f.TerrainId | None = None
    """What a tunneller leaves of it."""
    disguise: f.TerrainId | None = None
    """What it looks like until it is found. It then stays as it is, unless `opens_to` is given."""
    shop: f.ShopId | None = None
    entered: Effects = ()
    """For the hero who steps on it."""
    uses: Uses = EMPTY
    """By verb, for whoever stands on it."""
    traits: Traits = EMPTY
    """For whoever stands on it."""


class Feature(Part):
    terrain: Annotated[tuple[f.TerrainId, ...], Field(min_length=1)]
    """Each is one of these, drawn evenly."""
    count: f.SeveralByDepth = ONE
    size: f.SeveralByDepth = ONE
    """How many squares each spreads over."""
    rim: f.TerrainId | None = None
    """What lies around each, and what bridges it where it would cut the floor in two."""


class FloorPlan(Record):
    """One kind of floor."""

    depths: tuple[f.Count, f.Count]
    """The first and last floor on which it can occur."""
    frequency: f.Count = 1
    layout: Literal["rooms", "caves", "maze", "town"]
    ground: f.TerrainId
    wall: f.TerrainId
    edge: f.TerrainId
    """The permanent border."""
    building: f.TerrainId | None = None
    """What the town's houses are made of."""
    doors: tuple[f.TerrainId, ...] = ()
    """Each doorway gets one of these, drawn evenly. In a town, each has its own house."""
    lit: DepthRoll = HUNDRED
    """The percent chance that each room or part of a cave is lit."""
    outdoors: bool = False
    """It is lit by day, and the hero knows its map."""
    alignment: DepthRoll | None = None
    """Above 0 is lawful, 0 neutral and below 0 chaotic. Beyond 1 either way it has none."""
    features: tuple[Feature, ...] = ()
    monsters: f.SeveralByDepth = ZERO
    """How many groups it starts with. If none, no wanderers come either."""
    items: f.SeveralByDepth = ZERO
    arrival_text: f.Text = ""
    traits: Traits = EMPTY
    """For the hero, while on it."""


class Lair(Record):
    """Monsters that are placed on purpose: a barracks, a shoal, a unique."""

    depths: tuple[f.Count, f.Count]
    chance: DepthRoll = HUNDRED
    """In percent, on each of those floors."""
    terrain: Tag | None = None
    """They stand only on terrain with this tag, and stay away from floors without it."""
    leaders: tuple[f.MonsterId, ...] = ()
    """One of each."""
    monsters: tuple[f.MonsterId, ...] = ()
    """The rest are drawn evenly from these."""
    count: f.SeveralByDepth = ONE
    """How many of the rest."""
    items: f.SeveralByDepth = ZERO
    """How many good items lie among them."""
    arrival_text: f.Text = ""
    """What the hero senses on arriving."""
