"""Writing a user's file so that it is never half written."""

import glob
import os
import shutil
from pathlib import Path


def remove_drafts(folder: Path, start: str) -> None:
    """Remove what killed writers left of the files whose names start so. None may be at work."""
    for draft in folder.glob(f".{glob.escape(start)}*.draft"):
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`. A crash or a full disk leaves the old file whole."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
