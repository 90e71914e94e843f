"""What every part of the conversion shares."""

from pathlib import Path
from typing import Any

import tomli

from manyfolk.dungeoncraft.scales import ABILITIES

DEFAULTS = tomli.loads(Path(__file__).with_name("defaults.toml").read_text(encoding="utf-8"))
HOME = "dungeoncraft"  # the bundled pack on which an imported one builds
ATTRIBUTE = {ability: ability[:3].lower() for ability in ABILITIES}
NEVER = 99  # a level that no one reaches

Data = dict[str, Any]
"""A record, as a pack's TOML holds it."""
