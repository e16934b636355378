"""Workbook files: the terminal's, and an export that comes back."""

from pathlib import Path

UNKNOWN = (
    "Этот файл не из недавнего /export этого чата, так что мне не с чем его сравнить. "
    "Новых персонажей я добавлю, а прежних менять не стану."
)
TAKEN_ALREADY = "Этот файл я уже принял, ничего не меняю."
NO_EDITS = "В файле нет новых правок."
GMS_OWN_IN_GROUP = (
    "⚠️ Это файл мастера, в нём тайны: удалите его из чата. Правки из него я приму в личке."
)


def in_the_terminal(path: Path) -> str:
    return f"📊 В терминале таблица — это файл {path}. Правьте и сохраняйте."


def gms_own(path: Path) -> str:
    return f"🔒 Таблица мастера — это файл {path}. Он появляется с первой тайной."


def appeared(path: Path) -> str:
    return f"🔒 «Бестиарий» и «Справочник» с тайнами — в файле {path}. Его тоже можно править."


def unreadable(path: Path) -> str:
    return (
        f"⚠️ Не читается файл {path}, и я его не трогаю. Если он ещё сохраняется, прочту после "
        "следующей строки. Если испорчен, переименуйте его, и я запишу новый."
    )


def locked(path: Path) -> str:
    return f"⚠️ Нет доступа к файлу {path}. Если он открыт в Excel, сохраните и закройте его."
