"""A message as commands among story. Each line that starts with a known command is one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.russian import secrecy
from rules.russian.text import fold
from tgbot.chat import registry
from tgbot.chat.reading.story import Takes
from tgbot.chat.registry import Command

MOST_COMMANDS = 10

_COMMAND = re.compile(r"(\w+)(@\w+)?(.*)", re.DOTALL)
_BARE_ROLL = re.compile(r"(?:r|roll)?(\d*[dдк][\d%].*)", re.DOTALL | re.IGNORECASE)
# «[[Подвал]]» is no roll, and neither is an example in backticks.
_INLINE_ROLL = re.compile(
    r"(?i)`[^`]*`|\[\[(?=[^\[\]]{0,200}?(?<![^\W\d])[dдк][\d%])([^\[\]]{1,200})\]\]"
)
_VERBATIM = (Takes.TEXT, Takes.FIELDS)
_GLUED_NUMBER = re.compile(r"([^\W\d]+)(\d.*)", re.DOTALL)


@dataclass(frozen=True)
class TypedCommand:
    command: Command
    line: str  # without its slash
    text: str  # its arguments
    below: tuple[str, ...] = ()  # the lines up to the next command: more of it, or story


@dataclass(frozen=True)
class Post:
    commands: tuple[TypedCommand, ...]
    unknown: tuple[str, ...]  # lines that start as commands do, without their slashes


def command_in(line: str) -> TypedCommand | None:
    """One line without its slash. «/д20» and «/xp2» are commands too."""
    found = _COMMAND.fullmatch(line)
    if not found or found[2]:
        return None
    readings = [(found[1], found[3])]
    if roll := _BARE_ROLL.fullmatch(line):
        readings.append(("roll", roll[1]))
    if glued := _GLUED_NUMBER.fullmatch(line):
        readings.append((glued[1], glued[2]))
    for name, text in readings:
        if command := registry.by_name().get(fold(name)):
            return TypedCommand(command, line, text.strip())
    return None


@lru_cache(maxsize=64)  # a transport asks several things about a post before it runs
def read(text: str) -> Post:
    commands: list[TypedCommand] = []
    below: dict[int, list[str]] = {}  # by the number of each command that has a line of its own
    unknown, takes, owner = [], None, -1
    for raw in text.splitlines():
        line = raw.strip()
        if takes is Takes.MARKDOWN:
            below.setdefault(owner, []).append(raw)
            continue
        if line.startswith("/") and (found := command_in(line[1:])):
            takes, owner = found.command.takes, len(commands)
            commands.append(found)
            continue
        if "[[" in raw and takes not in _VERBATIM:
            commands += _inline_rolls(raw)
            raw = _INLINE_ROLL.sub(lambda roll: "…" if roll[1] else roll[0], raw)
        below.setdefault(owner, []).append(raw)
        # «/вздыхает/» is how some write a gesture, and «/ban@other_bot» is not ours.
        if re.match(r"/[^\W\d]\w*+(?![@/])", line) and not line.endswith("/"):
            unknown.append(line[1:])
    whole = (replace(each, below=tuple(below.get(n, ()))) for n, each in enumerate(commands))
    return Post(tuple(whole), tuple(unknown))


def _inline_rolls(line: str) -> Iterator[TypedCommand]:
    """«[[2д6+1]]» in a story. A «тайно» straight before or after the brackets is the roll's."""
    roll = registry.by_name()["roll"]
    for found in _INLINE_ROLL.finditer(line):
        if found[1]:
            beside = [*line[: found.start()].split()[-2:], *line[found.end() :].split()[:2]]
            secret = secrecy.found_in(" ".join(beside))
            text = f"{found[1]} {secret[0] if secret else ''}".strip()
            yield TypedCommand(roll, f"{roll.name} {text}", text)


def as_text(post: Sequence[TypedCommand]) -> str:
    """Without the first slash."""
    return "\n/".join("\n".join([typed.line, *typed.below]) for typed in post)


def second_command(text: str) -> str | None:
    """One that stands further on in a command's own line."""
    names = (found[1] for found in re.finditer(r"(?:^|[\s,;])/([^\W\d]\w*)", text))
    return next((name for name in names if fold(name) in registry.by_name()), None)
