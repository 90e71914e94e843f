"""One handler for each effect. Importing this package registers them all."""

from manyfolk.game.effects import bodies, flow, items, monsters, places, pools

__all__ = ["bodies", "flow", "items", "monsters", "places", "pools"]
