"""How tags were understood, in plain words."""

from collections.abc import Sequence

from rules.russian.text import clip


def unclear(name: str, tags: Sequence[str]) -> str:
    if not tags:
        return "⚠️ Не все пометки понятны."
    listed = clip(", ".join(f"«{tag}»" for tag in tags), 200)
    return f"⚠️ {clip(name, 60)}: не понимаю {listed}, это останется описанием. См. /rules пометки"
