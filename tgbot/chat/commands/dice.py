"""Plain, saved, secret, danger and opposed rolls."""

from rules import notation
from rules.model.actions import adventure as do
from rules.russian.text import fold
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import attempts, lookup, phrases, saved
from tgbot.chat.reading.attempts import Wish
from tgbot.chat.registry import LONG, Section, command
from tgbot.game import actions as ask
from tgbot.game.actions import Action
from tgbot.store import saved_rolls
from tgbot.views.notation import describe_error

_SAVE_USAGE = "Нужны название и бросок. Название — одно слово до 20 букв, но не способность."


def _dice(call: Call) -> ask.RollDice:
    try:
        own = saved_rolls.of(call.change.db, call.user)
        return ask.RollDice(saved.read(call.text or "2д6", own))
    except notation.NotationError as error:
        if phrases.ability(call.text):
            raise Mistake(f"Бросок со способностью делают так: /check {call.text}") from None
        raise Mistake(describe_error(error)) from None


@command(
    "roll",
    "бросок",
    "r",
    "р",
    "бросить",
    "кинуть",
    about="Бросить кубики",
    example="/roll 2д6+1 крадусь\n/r д20\n/r 4d6kh3",
    section=Section.ROLLS,
    campaign=False,
    longest=LONG,
)
def on_roll(call: Call) -> None:
    call.do(_dice(call))


@command(
    "check",
    "проверка",
    about="Бросок опасности",
    example="/check сила\n/check ловкость преимущество\n/check ловкость Скрытность\n"
    "/check Торин воля — мастер даёт игроку кнопку\n/check все воля",
    section=Section.ROLLS,
)
def on_check(call: Call) -> None:
    wishes, named = attempts.dangers(call)
    asked = [
        w for w in wishes if named and not w.who.is_npc and w.who.owner not in (None, call.user)
    ]
    for wish in wishes:
        call.require_control(wish.who)
        if wish not in asked:
            call.do(*_caption(call, wish), wish.check)
    if asked:
        call.do(ask.AskRolls(tuple(wish.check for wish in asked)))
        call.do(*[ask.Remark(asked[0].label)] * bool(asked[0].label))


def _caption(call: Call, wish: Wish) -> list[ask.Remark]:
    """None where the words only name the specialisation."""
    label = lookup.thing(call, wish.label)
    return [ask.Remark(label)] if len(label.split()) > len(wish.specialisation.split()) else []


@command(
    "vs",
    "против",
    about="Встречный бросок",
    example="/vs Торин сила Мира ловкость\n/vs сила преимущество орк сила",
    section=Section.ROLLS,
    acts=True,
)
def on_vs(call: Call) -> None:
    actor, defender = attempts.pair(call, call.text)
    captions = _caption(call, actor) + _caption(call, defender)
    call.do(*captions, do.Oppose(actor.check, defender.check))


@command(
    "secret",
    "тайно",
    about="Бросок, который увидит только мастер",
    example="/secret 2д6 слежка\n/secret Торин воля",
    section=Section.ROLLS,
    longest=LONG,
)
def on_secret(call: Call) -> None:
    rolls: list[Action]
    try:
        rolls = [_dice(call)]
    except Mistake:
        if not attempts.around_abilities(call, call.text)[1]:
            raise
        rolls = [wish.check for wish in attempts.dangers(call)[0]]
    call.change.do_in_secret(*rolls)


@command(
    "save",
    "сохранить",
    about="Свои заготовки бросков",
    example="/save урон 2д6+1\n/r урон\n/save урон нет",
    section=Section.ROLLS,
    campaign=False,
)
def on_save(call: Call) -> None:
    name, formula = [*call.text.split(maxsplit=1), "", ""][:2]
    name, own = fold(name).rstrip(":="), saved_rolls.of(call.change.db, call.user)
    if not name:
        call.do(ask.ListRolls())
    elif name in own and phrases.is_word("нет|-|удалить|убрать", formula):
        call.do(ask.SaveRoll(name, None))
    else:
        if not name.isalpha() or len(name) > 20 or not formula or phrases.ability(name):
            call.usage(_SAVE_USAGE)
        try:
            notation.parse(formula := formula.lstrip("=: "))
        except notation.NotationError as error:
            if error.reason is notation.Reason.NO_DICE:
                call.usage(_SAVE_USAGE)
            raise Mistake(describe_error(error)) from None
        call.do(ask.SaveRoll(name, formula))
