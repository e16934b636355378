"""Loading the words by which a group's own sheet is read."""

import tomllib
from importlib.resources import files


def load_headers() -> dict[str, dict[str, list[str]]]:
    """Each section of headers.toml, with its lists split."""
    data = tomllib.loads(files("config").joinpath("headers.toml").read_text("utf-8"))
    return {
        section: {key: [word.strip() for word in text.split(",")] for key, text in lists.items()}
        for section, lists in data.items()
    }
