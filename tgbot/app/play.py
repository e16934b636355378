"""`prival play`: lines from a script or the keyboard, and their answers on the screen."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tgbot.game.door import Door
from tgbot.transports.terminal import CHAT, Terminal

PROMPT = "> "

_DEMO = """
Мастер: /start
Аня: /new Торин 2 1 0
Аня: /kit воин
Аня: /levelup атака
Боря: /new Мира 0 2 1
Боря: /kit лучник
Боря: /levelup специализация Скрытность
Мастер: /party
"""
_TIPS = """Пишите за любого участника, например:
  Аня: /check сила
  Мастер: /battle 2 гоблина
  Мастер: /auto
  Аня: [Гоблин 1]        — нажать кнопку
  Мастер: /xp 2
  Мастер: /adventure     — готовое приключение; дальше кнопками, от «Мастер (лично):»
  :wait 24h              — промотать время
Таблица: {workbook}. Сохраните в ней правку и нажмите Enter. Выход: Ctrl+D."""


@dataclass(frozen=True)
class Console:
    door: Door
    terminal: Terminal
    workbook: Path
    script: Path | None = None

    def play(self) -> None:
        self.open()
        for line in self.scripted() if self.script else _typed():
            self.hear(line)

    def open(self) -> None:
        if not self.script:
            if self.door.campaign_in(CHAT) is None:
                *_, party = [self.terminal.feed(line) for line in _DEMO.strip().splitlines()]
                show(["🔥 «Привал». Для пробы есть партия:", *party])
            show([_TIPS.format(workbook=self.workbook)])
        show(self.terminal.feed(""))

    def scripted(self) -> list[str]:
        return self.script.read_text("utf-8-sig").splitlines() if self.script else []

    def hear(self, line: str) -> None:
        if (line := line.strip()).startswith("#"):
            return
        if line and (self.script or not sys.stdin.isatty()):
            print(f"{PROMPT}{line}")
        if not self.script:
            show(self.terminal.feed(""))  # the workbook may have been saved while we waited
        show(self.terminal.feed(line))


def show(answers: list[str]) -> None:
    for answer in answers:
        print(answer, end="\n\n", flush=True)


def _typed() -> Iterator[str]:
    while True:
        try:
            yield input(PROMPT if sys.stdin.isatty() else "")
        except EOFError:
            return
