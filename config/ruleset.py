"""Loading the ruleset: the TOML files beside this one, then the host's house rules."""

import tomllib
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rules.model.character import Items
from rules.model.ruleset import Ruleset
from rules.things import lists


class RulesError(Exception):
    """One line for the host, naming the key and the remedy."""


def load_ruleset(overrides: Path | None = None) -> Ruleset:
    data: dict[str, Any] = {}
    for name in ("rules.toml", "items.toml", "bestiary.toml", "definitions.toml"):
        data |= tomllib.loads(files("config").joinpath(name).read_text("utf-8"))
    try:
        if overrides:
            data = _merged(data, tomllib.loads(overrides.read_text("utf-8-sig")))
        bare = Ruleset.model_validate(data | {"kits": {}, "bestiary": {}})
        return Ruleset.model_validate(data, context=partial(_things, ruleset=bare))
    except OSError:
        problem = f"не удаётся прочитать файл {overrides}. Проверьте путь."
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        if first["type"] == "extra_forbidden":
            problem = f"неизвестный ключ {key}. Сверьте его с config/rules.toml."
        else:
            problem = f"неверное значение {key} ({first['msg']}). Образец — в config/rules.toml."
    except ValueError as error:
        problem = f"{overrides} — не TOML в кодировке UTF-8 ({error}). Исправьте файл."
    raise RulesError(f"PRIVAL_RULES: {problem}")


def _things(text: str, ruleset: Ruleset) -> Items:
    listed = lists.read(text, ruleset).checked()
    if listed.coins or any(entry.place for entry in listed.entries):
        raise ValueError("coins and places have keys of their own")
    return listed.items


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged
