"""Loading the words by which a group's own sheet and a phrase without a slash are read."""

import tomllib
from importlib.resources import files
from typing import Literal


def load_vocabulary(name: Literal["headers", "speech"]) -> dict[str, dict[str, list[str]]]:
    """Each section of that TOML file, with its lists split."""
    data = tomllib.loads(files("config").joinpath(f"{name}.toml").read_text("utf-8"))
    return {
        section: {key: [each.strip() for each in text.split(",")] for key, text in lists.items()}
        for section, lists in data.items()
    }
