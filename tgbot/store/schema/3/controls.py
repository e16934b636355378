"""Buttons and prompts were command lines, with «#<id>» for a character and «§» for a thing.

A line becomes its action, or else the words that a person would type for it.
"""

import json
import re
import sqlite3
from functools import cache

from config.ruleset import load_ruleset
from rules.russian.text import bare_name, fold
from tgbot.store.documents import Json, dump, rewriting

_ID = re.compile(r"#([a-z][\w-]*)")
_PLACES = {"рюкзак": "backpack", "пояс": "belt", "руки": "hands", "себя": "worn"}
_ANSWERS = {("?ambush", "Первая"): "first", ("?ambush", "Вторая"): "second"}
_NO_COMMAND = {"does": {"text": ""}}  # a tap is told that the button no longer works


def migrate(db: sqlite3.Connection) -> None:
    built_in = [{"id": f"npc-{key}", "name": c.name} for key, c in load_ruleset().bestiary.items()]
    chats = dict(db.execute("SELECT chat_id, id FROM campaigns"))
    rows = db.execute("SELECT rowid, campaign_id, chat_id FROM keyboards")
    campaigns = {keyboard: own or chats.get(chat) for keyboard, own, chat in rows}

    @cache
    def cast(campaign: int | None) -> dict[str, Json]:
        row = db.execute("SELECT state FROM campaigns WHERE id = ?", (campaign,)).fetchone()
        game = json.loads(row[0])["game"] if row else {}
        listed = [*built_in, *game.get("creatures", ()), *game.get("characters", ())]
        fighters = {each["id"] for each in (game.get("battle") or {}).get("fighters", ())}
        return {each["id"]: each | {"fights": each["id"] in fighters} for each in listed}

    for keyboard, buttons in rewriting(db, "keyboards", "buttons"):
        for button in buttons:
            button["seen"] = button.pop("watches", [])
            answers = {k: _ANSWERS.get((k, v), v) for k, v in button.pop("choices", [])}
            button |= _control(button, button.pop("line"), answers, cast(campaigns[keyboard]))
    for _, state in rewriting(db, "campaigns", "state"):
        for prompt in state.get("prompts", {}).values():
            prompt["control"] = dump({"label": "", **_asking(prompt.pop("line"))})
            prompt["out_of_sight"] = prompt.pop("aside", False)


def _control(button: Json, line: str, answers: dict[str, str], cast: dict[str, Json]) -> Json:
    if button.get("group") == "me":  # an anonymous administrator's own words
        return {"does": {"text": line}}
    if answers.keys() & {"?name", "?own"}:
        return _asking(line)
    words, _, by = line.partition(" за #")
    if does := _action(words.replace("#", "").split(), by, answers, cast):
        for_the_tapper = any(fields.get("by") == "" for each in does for fields in each.values())
        reads = "fighter" if line.startswith("attack") else "hero"
        return {"does": does, "holes": [{"field": "by", "reads": reads}] if for_the_tapper else []}
    return _NO_COMMAND if "§" in answers else _typed(button, line, answers, cast)


def _action(
    words: list[str], by: str, answers: dict[str, str], cast: dict[str, Json]
) -> list[Json]:
    """No actions for a line that may stay words."""
    thing, target = answers.get("§"), answers.get("?target")
    match words:
        case ["order", *move] if thing:
            more = move[0] == "ещё"
            deeds = _action(move[more:], by, answers, cast)
            if deeds and (menu := deeds[0].get("ShowMoves")):
                return [{"ShowMoves": menu | {"when": "more" if more else "order"}}]
            return deeds and [{"GiveOrder": {"by": by, "deeds": deeds, "more": more}}]
        case ["order"]:  # a tap in the group never read the standing order out
            return [{"ShowOrders": {"by": by, "recall": False}}]
        case ["attack", "§"] | ["attack", _, "§"] if thing:
            target = target or "".join(words[1:-1])
            attack = {"Attack": {"by": by, "target": target, "weapon": thing}}
            return [attack if target else {"ShowMoves": {"by": by, "only": attack}}]
        case ["attack", foe] if foe in cast:
            return [{"Attack": {"by": by, "target": foe}}]
        case ["cast", "§"] if thing:
            spell = {"Cast": {"by": by, "power": bare_name(thing), "target": target or None}}
            asks = cast.get(by, {}).get("fights") and target is None
            return [{"ShowMoves": {"by": by, "only": spell}} if asks else spell]
        case ["owed", number, *_] if number.isdecimal():
            roll = {"by": by, "number": int(number), "specialisation": thing or ""}
            return [{"MakeOwedRoll": roll}]
        case ["undo", *entries] if entries and all(map(str.isdecimal, entries)):
            return [{"Undo": {"entries": list(map(int, entries))}}]
        case ["game", number] if number.isdecimal():
            return [{"ChooseGame": {"campaign_id": int(number)}}]
        case ["define", "раздел", *section]:
            return [{"Book": {"section": " ".join(section)}}]
        case ["import", "да" | "нет" as answer, number] if number.isdecimal():
            return [{"AnswerImport": {"accepted": answer == "да", "number": int(number)}}]
        case ["bestiary", who] if who in cast:
            return [{"ShowCharacter": {"who": who}}, {"Fights": {"creature": who}}]
        case ["battle" | "field" as kind, "1" | "2" | "3" as count, who] if who in cast:
            sides = [[{"id": who}] * int(count), []]
            return [{"StartBattle": {"sides": sides, "on_field": kind == "field"}}]
        case ["effect", who, "снять", "§"] if thing:
            return [{"TakeOff": {"who": who, "name": thing}}]
        case ["effect", *bearers, "§"] if thing:
            return [{"PutOn": {"who": who.rstrip(","), "condition": thing}} for who in bearers]
        case _:
            return _with_a_thing(words, by, thing, cast.get(by, {})) if thing else []


def _with_a_thing(words: list[str], by: str, thing: str, owner: Json) -> list[Json]:
    source = next((place for place in _PLACES.values() if thing in owner.get(place, ())), None)
    one = {"by": by, "item": thing, "count": 1}
    match words:
        case ["kit", "§"]:
            return [{"Equip": {"by": by, "kit": thing}}]
        case ["buy", "§"]:
            return [{"Buy": {"by": by, "name": thing}}]
        case ["take", "§"]:
            return [{"PickUp": {"by": by, "pile": "ground", "items": [thing]}}]
        case ["drink" | "fetch" as verb, "§"]:
            return [{verb.capitalize(): {"by": by, "item": thing}}]
        case ["drop" | "spend" as verb, "§"]:
            return [{verb.capitalize(): one}]
        case ["put", "§", _, place]:
            return [{"Put": one | {"place": _PLACES[place]}}]
        case ["give", "§", to]:
            return [{"Give": one | {"to": to}}]
        case ["put", "§"] if source:
            return [{"Thing": {"who": by, "item": thing, "source": source}}]
        case ["give", "§"] if source:
            return [{"Recipients": {"by": by, "item": thing, "source": source}}]
        case _:
            return []


def _typed(button: Json, line: str, answers: dict[str, str], cast: dict[str, Json]) -> Json:
    """An answer tells each name from its namesakes, and a new bearer of it makes the tap stale."""
    ids = set(_ID.findall(line))
    meant = {fold(cast[each]["name"]): each for each in ids if each in cast}
    if len(meant) < len(ids):  # somebody is gone, or two have one name
        return _NO_COMMAND
    text = _ID.sub(lambda found: cast[found[1]]["name"], re.sub(r"(#\S+\d) #", r"\1, #", line))
    names = [f"characters/{each}{field}" for each in sorted(ids) for field in ("", "/name")]
    lasted = not any(button.get(key) for key in ("seen", "group", "each", "user"))
    return {
        "does": {"text": text, "answers": list((answers | meant).items())},
        "seen": button["seen"] + names,
        "apart": button.get("apart", False) or (lasted and bool(ids)),
    }


def _asking(line: str) -> Json:
    """For a line that the reply to a question went into."""
    ids, how = _ID.findall(line), "Ответьте на это сообщение."
    does: list[Json]
    match line.split()[0]:
        case "new":
            does, hole = [{"HeroBonuses": {"name": ""}}], {"field": "name", "reads": "new_hero"}
            hole["question"] = f"как зовут героя? {how}"
        case "learn":
            does, hole = [{"Learn": {"by": ids[0], "spells": ""}}], {"field": "spells"}
        case "levelup":
            does, hole = (
                [{"Choose": {"by": ids[0], "choice": "specialisations"}}],
                {"field": "text"},
            )
        case _:
            does = [{"PutOn": {"who": who, "condition": ""}} for who in ids]
            hole = {"field": "condition", "question": f"какое состояние? {how}"}
    return {"does": does, "holes": [hole]}
