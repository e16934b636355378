"""Loading the words by which a phrase without a slash is read."""

import tomllib
from importlib.resources import files


def load_speech() -> dict[str, dict[str, list[str]]]:
    """Each section of speech.toml, with its lists split."""
    data = tomllib.loads(files("config").joinpath("speech.toml").read_text("utf-8"))
    return {
        section: {key: [each.strip() for each in text.split(",")] for key, text in lists.items()}
        for section, lists in data.items()
    }
