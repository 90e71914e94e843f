"""`manyfolk check`."""

import sys
from pathlib import Path

from manyfolk import content
from manyfolk.cli.output import say


def check(*paths: Path) -> None:
    """Report every fault in the bundled packs and in those given."""
    faults = content.check(*paths)
    for fault in faults:
        say(str(fault))
    sys.exit(any(fault.severity == "error" for fault in faults))
