"""Keeping the bundled packs ready checked, since checking them is most of a command's start.

The file lies with Python's own bytecode and is trusted exactly as far: whoever can write there can
already change the program. Packs that a user brings are never cached.
"""

import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

from pydantic import VERSION

from manyfolk.content.catalogue import Content
from manyfolk.content.folders import BUNDLED
from manyfolk.files import write_atomically

_FILE = Path(cache_from_source(__file__)).with_suffix(".packs")
_SOURCES = (BUNDLED, BUNDLED.parent / "content", BUNDLED.parent / "dice")


def cached(load: Callable[[], Content]) -> Content:
    stamp = _stamp()
    with suppress(OSError, EOFError, pickle.PickleError), _FILE.open("rb") as file:
        if pickle.load(file) == stamp:
            content: Content = pickle.load(file)
            return content
    content = load()
    with suppress(OSError):
        _FILE.parent.mkdir(exist_ok=True)
        write_atomically(_FILE, pickle.dumps(stamp) + pickle.dumps(content))
    return content


def _stamp() -> list[object]:
    """Changes whenever a pack does, or the code that reads it."""
    stamp: list[object] = [VERSION]
    for folder, _, names in (each for source in _SOURCES for each in os.walk(source)):
        for name in names:
            if name.endswith((".toml", ".py")):
                status = Path(folder, name).stat()
                stamp.append((folder, name, status.st_mtime_ns, status.st_size))
    return stamp
