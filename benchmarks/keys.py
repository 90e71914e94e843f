"""How soon the first screen appears, and how soon a key reaches the screen, through a real pty."""

import os
import pty
import select
import statistics
import subprocess
import sys
import tempfile
import termios
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import perf_counter

TRIAL = ["--species", "minotaur", "--level", "30", "--depth", "3"]
ESCAPE, DOWN, RIGHT, LEFT = "\x1b", "\x1b[B", "\x1b[C", "\x1b[D"
SCREENS = {
    "a full menu of spells": "m",
    "the study menu": "S",
    "the character sheet": "@",
    "the sheet's workings": "%",
}
_QUIET = 0.005  # a pause this long in the output ends one drawing


class Terminal:
    def __init__(self, port: int) -> None:
        self.port = port

    def read(self, patience: float) -> bytes:
        return (
            os.read(self.port, 1 << 16) if select.select([self.port], [], [], patience)[0] else b""
        )

    def wait_for(self, text: str) -> None:
        seen = b""
        while text.encode() not in seen:
            if not (more := self.read(60)):
                raise TimeoutError(f"'{text}' never appeared")
            seen += more

    def press(self, key: str, rest: float = 0.05) -> float:
        """Seconds until the last byte of the drawing that answers a key."""
        while self.read(rest):
            pass
        start = perf_counter()
        os.write(self.port, key.encode())
        if not self.read(10):
            raise TimeoutError(f"nothing answered {key!r}")
        end = perf_counter()
        while self.read(_QUIET):
            end = perf_counter()
        return end - start


@contextmanager
def playing(*options: str, size: tuple[int, int] = (24, 80)) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, size)
    with tempfile.TemporaryDirectory() as home:
        env = {
            **os.environ,
            "MANYFOLK_HOME": home,
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
        }
        command = [sys.executable, "-m", "manyfolk", "play", *options]
        with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as game:
            try:
                yield Terminal(ours)
            finally:
                game.kill()
                os.close(ours)
                os.close(theirs)


def _time_to(text: str, *options: str) -> float:
    start = perf_counter()
    with playing(*options) as terminal:
        terminal.wait_for(text)
        return perf_counter() - start


def _time_to_import() -> float:
    start = perf_counter()
    subprocess.run([sys.executable, "-c", "import textual.app"], check=True)
    return perf_counter() - start


def _latencies(
    size: tuple[int, int], keys: Sequence[str], *options: str, first: str = ""
) -> list[float]:
    with playing(*TRIAL, "--class", "warrior", "--seed", "1", *options, size=size) as terminal:
        terminal.wait_for("Health")
        if first:
            terminal.press(first)
        return [terminal.press(key) for key in keys]


def _opening_latencies(presses: int) -> dict[str, list[float]]:
    """For a caster who knows dozens of spells."""
    times: dict[str, list[float]] = {f"opening {name}": [] for name in SCREENS}
    with playing(*TRIAL, "--class", "mage", "--seed", "1") as terminal:
        terminal.wait_for("Health")
        for taken, key in zip(times.values(), SCREENS.values(), strict=True):
            for _ in range(presses):
                taken.append(terminal.press(key))
                terminal.press(ESCAPE)
    return times


def measure(runs: int = 5, presses: int = 200) -> dict[str, float]:
    """Print, and give back, start-up ratios (best of `runs`) and 95th percentiles in ms."""
    starts = [
        (
            _time_to_import(),
            _time_to("New character"),
            _time_to("Health", "--species", "minotaur", "--class", "warrior"),
        )
        for _ in range(runs)
    ]
    floor, title, game = map(min, zip(*starts, strict=True))
    results = {"first screen": title / floor, "straight to the map": game / floor}
    print(f"import textual.app: {floor:.2f} s")
    for name, ratio in results.items():
        print(f"{name}: {ratio * floor:.2f} s, {ratio:.2f} times the import (target 3)")
    walk = [*"llljjjhhhkkkuubbyynn"] * (presses // 20)
    cases = {
        "walking, 80x24": _latencies((24, 80), walk),
        "walking, 160x50": _latencies((50, 160), walk),
        "moving in the pack": _latencies((24, 80), [DOWN] * presses, first="i"),
        **_opening_latencies(presses // 5),
        "looking while odds are sampled": _latencies(
            (24, 80), [LEFT, RIGHT] * (presses // 2), "--spawn", "cockatrice", first="x"
        ),
    }
    for name, times in cases.items():
        results[name] = 1000 * statistics.quantiles(times, n=20)[-1]
        median = 1000 * statistics.median(times)
        print(f"{name}: median {median:.1f} ms, 95th percentile {results[name]:.1f} ms (target 16)")
    return results


if __name__ == "__main__":
    measure()
