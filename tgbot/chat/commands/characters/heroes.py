"""Making heroes, choosing whom to play, and their growth."""

import re
from itertools import permutations
from secrets import SystemRandom

from rules.characters.edits import free_name
from rules.effects import powers
from rules.model import actions as do
from rules.model.character import Ability, Character, Pick, Talent
from rules.russian.text import clip, fold, split_list
from tgbot import actions as ask
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import amounts, leftovers, lookup, phrases
from tgbot.chat.reading.story import Takes
from tgbot.chat.registry import Section, command
from tgbot.messages.controls import Control, Say
from tgbot.views import buttons, words
from tgbot.views.buttons import act

_BONUS = r"[+-]?\d{1,3}"
_MINUSES = str.maketrans("−", "-")
_NAMES = (
    *("Агнета", "Бажен", "Велена", "Гордей", "Дарьяна", "Ефрем", "Ждана", "Зоран", "Ильда"),
    *("Корвин", "Лисава", "Марко", "Нежана", "Остап", "Пелагея", "Радим", "Сигрид", "Тихон"),
    *("Ульяна", "Фалько", "Хельга", "Цветан", "Эйрик", "Юстина", "Ярополк"),
)
_SPELL_EXAMPLE = "Огненный шар (1д6, дальний, магия)"


def _name_and_bonuses(text: str) -> tuple[str, list[int]]:
    """«Торин 2 1 0», «2/1/0 Торин» or «Торин сила 2 ловкость 1 воля 0». «Агент 7» is a name."""
    text = name = text.translate(_MINUSES)
    labelled: dict[Ability, int] = {}
    for ability, word in zip(Ability, phrases.ABILITY_WORDS, strict=True):
        name, found = phrases.peel(name, rf"(?:{word}):?\s*({_BONUS})")
        labelled |= {ability: int(found[1])} if found else {}
    if len(labelled) > 1:
        return name, [labelled[ability] for ability in Ability if ability in labelled]
    run = rf"{_BONUS}(?:[\s,/]+{_BONUS}){{1,2}}|[012]{{3}}"
    found = re.search(rf"(?<![^\s,:])(?:{run})$", text) or re.match(rf"(?:{run})(?![^\s,])", text)
    if not found:
        return text, []
    numbers = found[0] if found[0].isdecimal() else re.findall(_BONUS, found[0])
    return (text[: found.start()] + text[found.end() :]).strip(" ,:"), list(map(int, numbers))


@command(
    "new",
    "создать",
    about="Создать героя",
    example="/new Торин 2 1 0 — Сила, Ловкость, Воля\n/new — по шагам",
    section=Section.HERO,
    takes=Takes.TITLE,
)
def on_new(call: Call) -> None:
    (name, bonuses), spread = _name_and_bonuses(call.text), call.ruleset.character.abilities
    if not name and not bonuses:
        _ask_name(call)
    elif not bonuses:
        name = free_name(call.game, name, None, call.ruleset)
        call.reply.say(f"{name}: выберите бонусы. Их прибавляют к броскам опасности.")
        for dealt in dict.fromkeys(permutations(spread)):
            pairs = zip(words.ABILITIES.values(), map(words.signed, dealt), strict=True)
            label = ", ".join(" ".join(pair) for pair in pairs)
            line = f"new {name} {' '.join(map(words.signed, dealt))}"
            call.reply.offer([Control(label, Say(line), user=call.user, group="new")])
    else:
        leftovers.new_names(call, [name], numbers=False)
        call.do(do.CreateHero(name, tuple(bonuses), call.user))


def _ask_name(call: Call) -> None:
    """A message has buttons or opens a reply, never both, so one's own name is a tap away."""
    if call.choices.get("?name"):
        call.ask_for_text("как зовут героя? Ответьте на это сообщение.", Say("new"))
        return
    call.ask_for_text("как зовут героя? Выберите имя или ответьте своим.", Say("new"))
    taken = {fold(character.name) for character in call.game.characters}
    free = [name for name in _NAMES if fold(name) not in taken]
    offered = SystemRandom().sample(free, min(len(free), 3))
    call.reply.offer((Control(f"🎲 {n}", Say(f"new {n}"), user=call.user) for n in offered), 3)
    call.reply.offer([call.again("✏️ Своё имя", **{"?name": "own"})])


@command(
    "kit",
    "набор",
    about="Взять стартовое снаряжение",
    example="/kit воин",
    section=Section.HERO,
    acts=True,
)
def on_kit(call: Call) -> None:
    hero, kits = call.actor, call.ruleset.kits
    if not call.text:
        for name, kit in kits.items():
            call.reply.say(
                f"{name}: {words.things(kit.hands + kit.worn + kit.belt + kit.backpack)}"
            )
        call.reply.offer(act(f"🎒 {name}", "kit §", hero, name, group="kit") for name in kits)
        return
    name = lookup.choose(call, call.text, list(kits), "Набора «{}» нет. Список: /kit.")
    call.do(do.Equip(hero.id, name))


def _switch(call: Call, options: list[Character], name: str, nobody: str) -> Character | None:
    """The hero named, or else buttons for the options."""
    if call.text:
        return lookup.character(call, call.text, [hero.id for hero in options])
    if not options:
        raise Mistake(nobody, [buttons.NEW_HERO])
    call.reply.say("Кем играете?")
    call.reply.offer(call.again(hero.name, f"{name} #{hero.id}") for hero in options)
    return None


@command(
    "use",
    "играть",
    about="Переключиться на другого своего героя",
    example="/use Торин",
    section=Section.HERO,
)
def on_use(call: Call) -> None:
    me, text = call.own_hero, call.text
    if me and text and not lookup.quality(call, text) and lookup.carries(me, text):
        raise Mistake("/use меняет героя. Вещи применяют (/cast), пьют (/drink) и надевают (/put).")
    own = [c for c in call.game.roster if c.owner == call.user and c.alive and not c.is_npc]
    if not (hero := _switch(call, own, "use", "У вас нет живых героев. Создайте: /new.")):
        return
    if hero.owner != call.user:
        raise Mistake(f"{hero.name} — не ваш персонаж. Ничейного можно забрать: /claim.")
    _play(call, hero)


@command(
    "claim",
    "забрать",
    about="Забрать героя, созданного в таблице",
    example="/claim Торин\n/claim Торин в ответ на сообщение — мастер передаёт героя игроку",
    section=Section.HERO,
)
def on_claim(call: Call) -> None:
    free = [c for c in call.game.party if not c.owner]
    nobody = "Ничейных героев нет. Добавьте строку с именем в таблицу или создайте героя: /new."
    if not (hero := _switch(call, free, "claim", nobody)):
        return
    _play(call, hero)


def _play(call: Call, hero: Character) -> None:
    incoming = call.incoming
    player = incoming.reply_to if call.is_gm and incoming.reply_to else incoming.sender
    call.do(ask.Introduce(player), do.PlayAs(hero.id, player.id))


@command(
    "xp",
    "опыт",
    about="Выдать опыт за сцену",
    example="/xp 2\n/xp 3 Торин, Мира",
    section=Section.GM,
    gm=True,
)
def on_xp(call: Call) -> None:
    text = re.sub(r"(?i)\bза\s+(?=(?-i:[А-ЯЁA-Z@]))", "", call.text)
    amount = amounts.read(call, text, amounts.XP)
    if amount.number is None or amount.sign == 0:
        names = text if not amount.given else " ".join(f"#{hero.id}" for hero in amount.who)
        options = [
            call.again(b.label, f"xp {n} {names}")
            for n, b in enumerate(buttons.awards(call.ruleset), 1)
        ]
        call.usage("Сколько опыта выдать?", options)
    award = do.Award(amount.number * (amount.sign or 1), tuple(hero.id for hero in amount.who))
    call.do(*leftovers.caption(call, amount.reason), award)
    if not amount.who and call.replied_hero and len(call.game.party) > 1:
        call.warn("Без имени опыт получает вся партия, даже в ответ на сообщение. Вернуть: /undo")


@command(
    "levelup",
    "уровень",
    about="Выбрать улучшение за уровень",
    example="/levelup сила\n/levelup атака\n/levelup слот\n/levelup специализация Скрытность",
    section=Section.HERO,
    acts=True,
    takes=Takes.TITLE,
)
def on_levelup(call: Call) -> None:
    hero = call.actor
    if not hero.picks:
        raise Mistake(f"{hero.name}: улучшений пока нет. Они приходят с уровнями: /rules опыт")
    word, _, text = call.text.removeprefix("+1").strip().partition(" ")
    talents = {
        Talent.ATTACK: r"атак[аиу]|attack",
        Talent.SPELL_SLOT: r"слот\w*|заклинани\w+",
        Talent.SPECIALISATION: r"спец\w*:?",
    }
    choice = phrases.ability(word) or next(
        (talent for talent, pattern in talents.items() if phrases.is_word(pattern, word)), None
    )
    if not choice:
        call.reply.say(f"{'Такого улучшения нет. ' * bool(word)}{hero.name}, выберите:")
        buttons.offer_picks(call.reply, hero, call.ruleset)
        return
    text = "" if phrases.is_word(r"заклинани\w+|\+1|", text) else text.strip()
    if choice is Talent.SPECIALISATION and not text and Pick.TALENT in hero.picks:
        question = "в чём герой особенно хорош? Ответьте на это сообщение, например: Скрытность"
        call.ask_for_text(question, do.Choose(hero.id, choice), "text")
        return
    if text and choice not in (Talent.SPECIALISATION, Talent.SPELL_SLOT):
        call.usage(f"Не понимаю «{clip(text, 60)}»: за раз берут одно улучшение, на +1.")
    leftovers.new_names(call, split_list(text), numbers=False)
    call.do(do.Choose(hero.id, choice, text))


@command(
    "learn",
    "выучить",
    about="Вписать заклинание в пустой слот",
    example=f"/learn {_SPELL_EXAMPLE}",
    section=Section.HERO,
    acts=True,
    takes=Takes.NAMES,
)
def on_learn(call: Call) -> None:
    hero = call.actor
    if not split_list(call.text):
        call.change.check(do.Learn(hero.id, _SPELL_EXAMPLE))
        question = f"какое заклинание? Ответьте на это сообщение, например: {_SPELL_EXAMPLE}"
        call.ask_for_text(question, do.Learn(hero.id, ""), "spells")
        return
    leftovers.new_names(call, split_list(call.text), numbers=False)
    call.do(do.Learn(hero.id, call.text))
    own = powers.spells(call.actor, call.ruleset)[-1].traits
    if not (own.harms or own.heals or own.lasts or own.riders):
        call.reply.say("Кубики в скобках не указаны, так что эффект опишет мастер.")


@command(
    "retire",
    "пенсия",
    about="Отправить героя высшего уровня на покой",
    example="/retire",
    section=Section.HERO,
    acts=True,
)
def on_retire(call: Call) -> None:
    call.do(do.Retire(lookup.one(call).id))
    call.reply.offer([buttons.NEW_HERO])
