"""Plain, saved, secret, danger and opposed rolls."""

from rules import notation
from rules.adventure import rolls
from rules.model.character import Character
from rules.russian.text import fold, split_list
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import attempts, lookup, phrases, saved
from tgbot.chat.reading.attempts import Wish
from tgbot.chat.registry import LONG, Section, command
from tgbot.messages.reply import Button
from tgbot.store import saved_rolls
from tgbot.views import buttons, scene, words
from tgbot.views import rolls as roll_views
from tgbot.views.notation import describe_error, describe_roll

_SAVE_USAGE = "Нужны название и бросок. Название — одно слово до 20 букв, но не способность."


def _rolled(call: Call) -> str:
    try:
        request = saved.read(call.text or "2д6", saved_rolls.of(call.door.db, call.user))
    except notation.NotationError as error:
        if phrases.ability(call.text):
            raise Mistake(f"Бросок со способностью делают так: /check {call.text}") from None
        raise Mistake(describe_error(error)) from None
    title = f"🎲 {call.incoming.sender.name}{f': {request.label}' if request.label else ''}"
    return f"{title}\n{describe_roll(notation.roll(request, call.dice))}"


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
    call.reply.say(_rolled(call))
    if call.open_change:
        call.change.notable = True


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
    for wish in wishes:
        call.require_control(wish.who)
    asked = [
        w for w in wishes if named and not w.who.is_npc and w.who.owner not in (None, call.user)
    ]
    for wish in wishes:
        if wish not in asked:
            _say_wish(call, wish)
            call.apply((call.game, (rolls.danger(wish.trying, call.ruleset, call.dice),)))
    if asked:
        _request(call, [wish.who for wish in asked], asked[0])


def _say_wish(call: Call, wish: Wish) -> None:
    label = lookup.thing(call, wish.label)
    if wish.specialisation:
        call.reply.say(f"🎓 {wish.who.name}: специализация «{wish.specialisation}»")
    if label and not (
        wish.specialisation and len(label.split()) <= len(wish.specialisation.split())
    ):
        call.reply.say(f"💬 {label}")


def _request(call: Call, heroes: list[Character], wish: Wish) -> None:
    ability, edge = words.ABILITIES[wish.ability], " с преимуществом" * wish.advantage
    players = [scene.player_of(hero, call.record) for hero in heroes]
    who = ", ".join(f"{hero.name} ({p.name})" for hero, p in zip(heroes, players, strict=True))
    call.reply.say(
        f"🎲 {who}: бросок опасности, {ability}{edge}.", *[f"💬 {wish.label}"] * bool(wish.label)
    )
    call.reply.mentions += players
    for hero in heroes[: buttons.MOST_IN_A_LIST]:
        line, known = f"check {ability}{edge}", attempts.specialisation(hero, wish.label)
        plain = buttons.act(f"🎲 Бросить: {hero.name}, {ability}", line, hero, group=hero.id)
        special = [
            buttons.act(f"🎓 {hero.name}: {each}", f"{line} §", hero, each, group=hero.id)
            for each in ([known] if known else split_list(hero.specialisations)[:2])
            if not wish.advantage
        ]
        call.reply.offer(special if known and special else [plain, *special])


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
    if not call.controls(defender.who):
        call.require_control(actor.who)
    _say_wish(call, actor)
    _say_wish(call, defender)
    call.apply(
        (call.game, (rolls.opposed(actor.trying, defender.trying, call.ruleset, call.dice),))
    )


@command(
    "secret",
    "тайно",
    about="Бросок, который увидит только мастер",
    example="/secret 2д6 слежка\n/secret Торин воля",
    section=Section.ROLLS,
    longest=LONG,
)
def on_secret(call: Call) -> None:
    try:
        text = _rolled(call)
    except Mistake:
        if not attempts.around_abilities(call, call.text)[1]:
            raise
        wishes, _ = attempts.dangers(call)
        for wish in wishes:
            call.require_control(wish.who)
        rolled = [rolls.danger(wish.trying, call.ruleset, call.dice) for wish in wishes]
        text = "\n".join(roll_views.describe(each, call.record.unhidden()) for each in rolled)
    call.tell_gms(f"🤫 Тайный бросок\n{text}")
    if not call.incoming.private:
        call.reply.say(
            f"🤫 {call.incoming.sender.name} бросает тайно. "
            "Результат придёт мастеру в личку, если там нажат «Старт»."
        )


@command(
    "save",
    "сохранить",
    about="Свои заготовки бросков",
    example="/save урон 2д6+1\n/r урон\n/save урон нет",
    section=Section.ROLLS,
    campaign=False,
)
def on_save(call: Call) -> None:
    db, own = call.door.db, saved_rolls.of(call.door.db, call.user)
    name, formula = [*call.text.split(maxsplit=1), "", ""][:2]
    name = fold(name).rstrip(":=")
    if not name:
        if not own:
            call.usage("Заготовок пока нет.")
        call.reply.say("🎲 Ваши заготовки:", *(f"{key}: {dice}" for key, dice in own.items()))
        call.reply.offer((Button(label=k, line=f"roll {k}", user=call.user) for k in own), 3)
    elif name in own and phrases.is_word("нет|-|удалить|убрать", formula):
        saved_rolls.delete(db, call.user, name)
        call.reply.say(f"Заготовка «{name}» удалена.")
    else:
        if not name.isalpha() or len(name) > 20 or not formula or phrases.ability(name):
            call.usage(_SAVE_USAGE)
        if name not in own and len(own) >= saved.MOST_SAVED:
            raise Mistake(f"Заготовок уже {saved.MOST_SAVED}. Удалите лишнюю: /save урон нет")
        try:
            notation.parse(formula := formula.lstrip("=: "))
        except notation.NotationError as error:
            if error.reason is notation.Reason.NO_DICE:
                call.usage(_SAVE_USAGE)
            raise Mistake(describe_error(error)) from None
        saved_rolls.put(db, call.user, name, formula)
        call.reply.say(f"Запомнил «{name}»: {formula}. Бросить: /r {name}")
