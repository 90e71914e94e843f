"""Finding the line of a key in a TOML file. It runs only once there is a fault to report."""

import re
from collections import Counter

KeyPath = tuple[str | int, ...]

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*'''
    r"""|[\[\]{}=,.\n]|[^\s\[\]{}=,.#"']+""",
    re.DOTALL,
)


def key_lines(text: str) -> dict[KeyPath, int]:
    """The line of every table, key and list entry. The text must be valid TOML."""
    return _Scanner(text).scan()


class _Scanner:
    def __init__(self, text: str) -> None:
        tokens, line = [], 1
        for token in _TOKEN.findall(text):
            if not token.startswith("#"):
                tokens.append((token, line))
            line += token.count("\n")
        self.tokens = [("", line), ("\n", line), *reversed(tokens)]
        self.lines: dict[KeyPath, int] = {}
        self.entries: Counter[KeyPath] = Counter()  # the length so far of each [[list]]

    @property
    def next(self) -> str:
        return self.tokens[-1][0]

    def skip(self, *tokens: str) -> None:
        while self.next in tokens:
            self.tokens.pop()

    def scan(self) -> dict[KeyPath, int]:
        table: KeyPath = ()
        while self.next:
            if self.next == "[":
                table = self.heading()
            elif self.next != "\n":
                self.pair(table)
            self.skip("\n")
        return self.lines

    def heading(self) -> KeyPath:
        line, is_list = self.tokens[-1][1], self.tokens[-2][0] == "["
        self.skip("[")
        path = self.key(())
        self.skip("]")
        if is_list:
            self.entries[path] += 1
            path = (*path, self.entries[path] - 1)
        self.lines[path] = line
        return path

    def key(self, path: KeyPath) -> KeyPath:
        while True:
            name, line = self.tokens.pop()
            path = (*path, name[1:-1] if name[0] in "\"'" else name)
            self.lines.setdefault(path, line)
            if self.next != ".":
                return path
            self.tokens.pop()
            if path in self.entries:
                path = (*path, self.entries[path] - 1)

    def pair(self, table: KeyPath) -> None:
        path = self.key(table)
        self.tokens.pop()
        self.value(path)

    def value(self, path: KeyPath) -> None:
        opening, line = self.tokens.pop()
        self.lines.setdefault(path, line)
        if opening not in ("[", "{"):
            while self.next not in ("\n", ",", "]", "}"):
                self.tokens.pop()
            return
        count = 0
        self.skip("\n")
        while self.next not in ("]", "}"):
            if opening == "[":
                self.value((*path, count))
            else:
                self.pair(path)
            count += 1
            self.skip("\n", ",")
        self.tokens.pop()
