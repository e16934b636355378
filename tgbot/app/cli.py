"""The `prival` program. Each command imports what it needs, so that the others start fast."""

import argparse
import io
import os
import sys
from datetime import datetime
from pathlib import Path

from config.ruleset import RulesError
from config.settings import HOW_TO_GET_A_TOKEN, Settings, SettingsError, load_settings
from tgbot.app.logs import start_logging


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # whatever the locale says
    os.umask(0o077)  # the database, its copies and the workbook hold the GM's secrets
    options = _parser().parse_args(argv)
    try:
        if options.version:
            from importlib.metadata import version

            print("prival", version("prival-bot"))
            return 0
        settings = load_settings()
        start_logging(settings.log_level, settings.secrets)
        match options.command:
            case "play":
                return _play(settings, options.script, options.now, options.web, stays=options.web)
            case "doctor":
                return _doctor(settings, options.sheet_url)
            case "backup":
                return _backup(settings, options.file)
            case None if not settings.token:
                print(f"Токена нет, поэтому играем в терминале. {HOW_TO_GET_A_TOKEN}\n")
                return _play(settings, None, None, web=True, stays=False)
            case _:
                from tgbot.app.run import run

                run(settings)
                return 0
    except (SettingsError, RulesError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="prival",
        description="«Привал»: настольная ролевая игра в чате Telegram.",
        epilog="Без команды: run, если задан PRIVAL_TOKEN, иначе play с приложением.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="показать версию")
    commands = parser.add_subparsers(dest="command", title="команды")
    commands.add_parser("run", help="запустить бота")
    play = commands.add_parser("play", help="играть в терминале", allow_abbrev=False)
    play.add_argument("--script", type=Path, metavar="FILE", help="взять реплики из файла")
    play.add_argument("--now", type=_moment, metavar="ISO_TIME", help="с какого времени начать")
    play.add_argument("--web", action="store_true", help="открыть и приложение для браузера")
    doctor = commands.add_parser("doctor", help="проверить настройки и подсказать, что исправить")
    doctor.add_argument("sheet_url", nargs="?", metavar="SHEET_URL", help="ссылка на таблицу")
    backup = commands.add_parser("backup", help="сохранить копию базы, не останавливая бота")
    backup.add_argument("file", type=Path, metavar="FILE", help="куда записать копию")
    return parser


def _moment(typed: str) -> datetime:
    try:
        return datetime.fromisoformat(typed)
    except ValueError:
        raise argparse.ArgumentTypeError("нужно время вида 2027-01-11T12:00+03:00") from None


def _play(
    settings: Settings, script: Path | None, now: datetime | None, web: bool, stays: bool
) -> int:
    from tgbot.app.play import Console
    from tgbot.app.startup import open_door
    from tgbot.game.dice import QueuedDice
    from tgbot.transports.terminal import Terminal, TerminalClock

    if script:
        try:
            script.read_text("utf-8")
        except (OSError, UnicodeError):
            problem = f"--script: не могу прочитать {script}. Нужен текстовый файл в UTF-8."
            raise SettingsError(problem) from None
    if now and not now.tzinfo:
        now = now.replace(tzinfo=settings.timezone)
    clock, dice = TerminalClock(now), QueuedDice()
    with open_door(settings, settings.terminal_database, clock, dice) as door:
        terminal = Terminal(door, clock, dice, settings.data_dir)
        console = Console(door, terminal, settings.workbook, script)
        if web:
            from tgbot.app.play_web import play_with_pages

            play_with_pages(console, settings, stays)
        else:
            console.play()
    return 0


def _doctor(settings: Settings, sheet_url: str | None) -> int:
    from tgbot.app.doctor import Diagnosis, examine

    broken = False
    for diagnosis, text in examine(settings, sheet_url):
        print(diagnosis.value, text, flush=True)
        broken |= diagnosis is Diagnosis.BROKEN
    return int(broken)


def _backup(settings: Settings, target: Path) -> int:
    import sqlite3

    from tgbot.store.database import back_up

    databases = (settings.database, settings.terminal_database)
    if not (database := next((path for path in databases if path.is_file()), None)):
        raise SettingsError(
            f"PRIVAL_DATA_DIR: в папке {settings.data_dir} нет базы. "
            "Запустите команду оттуда же, откуда запускаете бота."
        )
    if target.resolve() in map(Path.resolve, databases):
        raise SettingsError(f"{target} — это сама база. Выберите для копии другое имя.")
    try:
        back_up(database, target)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        raise SettingsError(
            f"Не могу записать копию в {target} ({reason}). Проверьте имя файла, права и место."
        ) from None
    print(f"Копия базы {database} сохранена в {target}.")
    return 0
