"""Plain, saved, secret, danger and opposed rolls."""

import re

from rules import notation
from rules.model import actions as do
from rules.russian.text import clip, fold
from tgbot import actions as ask
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import attempts, leftovers, phrases
from tgbot.chat.registry import LONG, command
from tgbot.store import saved_rolls
from tgbot.views import manual
from tgbot.views.mistakes import rolls as says
from tgbot.views.notation import describe_error
from tgbot.views.words import ABILITIES


def _dice(call: Call) -> ask.RollDice:
    story = clip(call.story.strip('«»“”„"'), leftovers.LONGEST_CAPTION).replace("»", "")
    line = f"{call.text or '2д6'} {f'«{story}»' if story else ''}".strip()
    try:
        return ask.RollDice(notation.parse_loosely(line, saved_rolls.of(call.change.db, call.user)))
    except notation.NotationError as error:
        words = re.findall(r"\w+", error.fragment or call.text)
        if ability := next(filter(None, map(phrases.ability, words)), None):
            example = f"/check {ABILITIES[ability].lower()}"
            raise Mistake(says.ABILITY_IS_A_CHECK.format(example)) from None
        if meant := _meant(call.text):
            question = says.NO_DICE.format(clip(meant, 40))
            call.text = call.ask("?dice", question, {meant: f"🎲 {clip(meant, 40)}"})
            return _dice(call)
        raise Mistake(describe_error(error)) from None


def _meant(text: str) -> str | None:
    """«20» may be a d20, and «2в6» or «2l6» is typed in the wrong keyboard layout."""
    if re.fullmatch(r"[1-9]\d{0,2}", text):
        return f"д{text}"
    mended, slips = re.subn(r"(?i)^(\d*)[вl](?=\d)", r"\1д", text)
    return mended if slips else None


@command(manual.ROLL, campaign=False, longest=LONG, secret=True)
def on_roll(call: Call) -> None:
    attempts.roll(call, call.secret, _dice(call))


@command(manual.CHECK, secret=True)
def on_check(call: Call) -> None:
    attempts.roll_or_ask(call, *attempts.dangers(call), call.secret)


@command(manual.VS, acts=True, secret=True)
def on_vs(call: Call) -> None:
    actor, defender = attempts.pair(call, call.text)
    roll = do.Oppose(actor.check, defender.check)
    attempts.roll(call, call.secret, *attempts.caption(call, [actor, defender]), roll)


@command(manual.SECRET, longest=LONG, secret=True)
def on_secret(call: Call) -> None:
    try:
        dice = _dice(call)
    except Mistake:
        if not attempts.around_abilities(call, call.text)[1]:
            raise
        attempts.roll_or_ask(call, *attempts.dangers(call), secret=True)
    else:
        attempts.roll(call, True, dice)


@command(manual.SAVE, campaign=False)
def on_save(call: Call) -> None:
    name, formula = [*call.text.split(maxsplit=1), "", ""][:2]
    name, own = fold(name).rstrip(":="), saved_rolls.of(call.change.db, call.user)
    if not name:
        call.do(ask.ListRolls())
    elif name in own and phrases.is_word("нет|-|удалить|убрать", formula):
        call.do(ask.SaveRoll(name, None))
    else:
        if not name.isalpha() or len(name) > 20 or not formula or phrases.ability(name):
            call.usage(says.HOW_TO_SAVE)
        try:
            notation.parse(formula := formula.lstrip("=: "))
        except notation.NotationError as error:
            if error.reason is notation.Reason.NO_DICE:
                call.usage(says.HOW_TO_SAVE)
            raise Mistake(describe_error(error)) from None
        leftovers.refuse_unobeyed(call, formula)
        call.do(ask.SaveRoll(name, formula))
