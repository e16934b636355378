"""Each refusal in words: the cause, then the way out. What names a command is a `hint`."""

from collections.abc import Mapping

from rules.model.campaign import Pile
from rules.model.refusal import Refusal, Why
from rules.russian.text import clip
from tgbot.messages.text import Line, Span, Text, compose, hint, plain
from tgbot.views.words import field_name, for_each_member

# fmt: off
WORDING: dict[Why, Line] = for_each_member({
    Why.BAD_NAME: "В имени нужны буквы, а знаков — не больше {limit}. Например: Торин.",
    Why.NAME_TAKEN: "Имя «{who}» уже занято. Выберите другое.",
    Why.TEXT_TOO_LONG: "Слишком длинный текст: предел знаков — {limit}. Сократите его.",
    Why.OUT_OF_RANGE: "{field}: нужно число от {low} до {high}.",
    Why.TOO_MANY_HEROES: ["Персонажей уже {limit}, это предел.",
        hint(" Мастер может убрать лишних: /remove.")],
    Why.TOO_MANY_CREATURES: ["Своих существ уже {limit}, это предел.",
        hint(" Уберите лишних: /remove.")],
    Why.BAD_ABILITIES: ["Силе, Ловкости и Воле раздают {spread} в любом порядке",
        hint(": /new Торин {spread}")],
    Why.DEAD: ["{who} уже среди павших.", hint(" {then}")],
    Why.NOT_A_HERO: ["{who} — НПС, а нужен персонаж игрока.", hint(" Список: /party.")],
    Why.ONLY_A_TEMPLATE: ["{who} — запись в бестиарии, на сцене такого нет.",
        hint(" Её меняют через /npc.")],
    Why.BUILT_IN: ["{who} — встроенное существо.", hint(" Его можно только изменить: /npc.")],
    Why.ALREADY_EQUIPPED: ["{who} уже в снаряжении.",
        hint(" Отдельные вещи берут так: /take факел")],
    Why.SAME_CHARACTER: ["Нужны два разных персонажа.", hint(" Список: /party.")],
    Why.BAD_AWARD: ["За сцену дают от 1 до {limit} опыта",
        hint(": /xp 2. Поправить итог: /set Торин опыт 5")],
    Why.NOBODY_TO_AWARD: ["В партии нет живых героев.", hint(" Создайте: /new.")],
    Why.NO_PICK: ["{who}: такого улучшения сейчас нет.", hint(" Что доступно, покажет /levelup.")],
    Why.ABILITY_AT_CAP: ["Выше +{limit} способность не растёт.",
        hint(" Выберите другую: /levelup.")],
    Why.SPECIALISATION_KNOWN: "Специализация «{what}» уже есть. Выберите другую.",
    Why.ONE_SPECIALISATION: ["За одно улучшение берут одну специализацию",
        hint(": /levelup специализация Скрытность")],
    Why.TOO_EARLY_TO_RETIRE: ["На покой уходят с {limit}-го уровня.",
        hint(" Второго героя можно завести и так: /new.")],
    Why.ITEM_TOO_LONG: "Предел знаков в названии — {limit}. Вещи разделяйте запятыми.",
    Why.TOO_MANY_ITEMS: "Слишком много вещей: в одном месте их не больше {limit}.",
    Why.BAD_COUNT: "Количество должно быть больше нуля, например: факел x3.",
    Why.OPEN_BRACKET: "Не закрыта скобка. Пример: Коготь (тяжёлое, 1д8).",
    Why.TANGLED_ENTRY: "Не понимаю, что в «{what}» название, что количество, а что место. "
    "Пишите так: факел x3, меч в руки",
    Why.PLACE_FULL: ["{who}, {field}: не хватает места, свободно {free} из {limit}. Переложите",
        hint(" (/put)"), " или выбросите", hint(" (/drop)"), " лишнее."],
    Why.DOES_NOT_FIT: ["{who}, {field}: не помещается {what}. Уберите лишнее из списка.",
        hint(" Сколько где места: /rules вещи")],
    Why.HANDS_FULL: ["{who} не удержит всё сразу: {what}. Тяжёлое и дальнобойное оружие, если оно "
        "не «одноручное», занимает обе руки.", hint(" Уберите лишнее: /put.")],
    Why.GROUND_FULL: ["На земле нет места: предел вещей — {limit}.",
        hint(" Мастер может убрать их: /loot очистить")],
    Why.NO_SUCH_ITEM: ["{who}: не нахожу «{what}» среди вещей.", hint(" Список: /inv.")],
    Why.TOO_FEW_ITEMS: "{who}: «{what}» есть только {have} шт. Назовите число поменьше.",
    Why.ALREADY_THERE: ["«{what}» уже там.", hint(" Что где лежит, покажет /inv.")],
    Why.PART_OF_BODY: ["«{what}» — часть тела.", hint(" Убрать её можно только через /set.")],
    Why.TOO_FEW_COINS: "{who}: монет не хватает, в кошельке {have}. Назовите сумму поменьше.",
    Why.NOT_IN_THAT_PLACE: ["{field}: «{what}» там нет.", hint(" Что где лежит, покажет /inv.")],
    Why.NOT_IN_PILE: ["{pile} нет «{what}».", hint(" Что там есть, покажет {look}.")],
    Why.TOO_FEW_IN_PILE: "{pile} «{what}» только {have} шт. Назовите число поменьше.",
    Why.TOO_FEW_COINS_IN_PILE: ["{pile} не хватает монет: их там {have}.", hint(" См. {look}.")],
    Why.NO_PURSE_IN_BATTLE: "В бою до общака не добраться. Дождитесь конца боя.",
    Why.NOT_THE_PARTYS: ["{who} — не союзник.",
        hint(" Герой отдаёт вещи сам (/give), а павших и сдавшихся обыскивают: /loot.")],
    Why.ALLY_IS_BUSY: ["В бою {who} отдаёт вещи в свой ход, это действие",
        hint(": /give и «за {who}».")],
    Why.THINGS_HIDDEN: "{who}: кошелёк и личные вещи этого союзника видит только мастер. "
    "Чтобы забрать своё, попросите его.",
    Why.TAKES_NO_MORE: "{who}: столько не выйдет. Что у НПС при себе, видит только мастер.",
    Why.NO_PRICE: ["У «{what}» нет цены в справочнике.",
        hint(" Её называет мастер: /sell лук за 7 за Миру")],
    Why.NO_LEVELS_AHEAD: "{who}: уровень и так соответствует опыту, снимать нечего.",
    Why.NO_CHARGES: "«{what}»: заряды кончились и не вернутся.",
    Why.NOT_LOOTABLE: ["{who} не даст себя обыскать.",
        hint(" Обыскивают павших и сдавшихся: /loot.")],
    Why.NOTHING_TO_LOOT: ["Брать нечего.", hint(" Что лежит вокруг, покажет /loot.")],
    Why.IN_BACKPACK: ["«{what}» в рюкзаке, в бою там надо рыться", hint(": /fetch {what}")],
    Why.WORN_AWAY: ["«{what}» не в руках и не на поясе, в бою это надо искать",
        hint(": /fetch {what}")],
    Why.TOO_FAR_TO_GIVE: ["{who} в {gap} м, а из рук в руки передают с {limit} м.",
        hint(" Подойдите: /move.")],
    Why.NO_NEIGHBOUR: ["{who} не на соседнем слоте, не дотянуться.",
        hint(" Шагните ближе: /move.")],
    Why.NO_DRESSING_IN_BATTLE: "В бою доспех не надеть и не снять. Дождитесь конца боя.",
    Why.NOT_DRINKABLE: ["«{what}» — не зелье.", hint(" Волшебные вещи применяют через /cast, а "
        "зельем вещь делает пометка: Настой (лечит 2).")],
    Why.FULL_HEALTH: "{who}: здоровье и так полное, ничего не потрачено.",
    Why.NO_MEDICINE: ["{who}: лекарства нет.", hint(" Если раздобыли: /take лекарство")],
    Why.ALREADY_DOSED: "{who}: лекарство помогает раз в сутки. Следующая доза — после ночи.",
    Why.DOSING_IN_BATTLE: ["В бою лекарство принимают сами.", hint(" Его можно передать: /give.")],
    Why.NO_SUCH_POWER: ["{who} не знает «{what}».", hint(" Список — в /me.")],
    Why.NOT_A_POWER: ["«{what}»: от этой вещи ничего не происходит.",
        hint(" Что можно применить: /cast.")],
    Why.SPELL_SPENT: "Заклинание «{what}» потрачено. Его вернёт ночной отдых.",
    Why.NO_SLOT_READY: ["{who}: нет готового слота (всего их {limit}).",
        hint(" Слоты заклинаний даёт /levelup, а восстанавливает ночь.")],
    Why.NO_EMPTY_SLOT: ["{who}: не хватает пустых слотов.",
        hint(" Слот дают за уровень: /levelup слот")],
    Why.TECHNIQUE_OFF_FIELD: ["«{what}» — приём для поля боя", hint(" (/field)"),
        ". Чтобы он работал и здесь, мастер допишет ему «раз за бой» или спасбросок.",
        hint(" Обычный удар: /attack.")],
    Why.NEEDS_TARGET: ["Назовите цель", hint(": /cast {what} в орка")],
    Why.NO_USES_IN_BATTLE: "«{what}» больше не сработает до конца боя или до ночи.",
    Why.NO_USES_TODAY: "«{what}» сегодня больше не сработает. Силы вернёт ночной отдых.",
    Why.TOO_MANY_TARGETS: "«{what}»: целей может быть не больше {limit}. Назовите поменьше.",
    Why.ONLY_ON_ONESELF: "«{what}» действует только на себя. Повторите без цели.",
    Why.OUT_OF_AREA: "{who} вне досягаемости: «{what}» туда не достаёт. Выберите другую цель "
    "или повторите без цели.",
    Why.LIST_TOO_LONG: "Список вещей не поместится в ячейку таблицы: предел знаков — {limit}. "
    "Выбросите лишнее или сократите названия.",
    Why.EFFECT_TOO_LONG: "Предел знаков в названии вместе со свойствами — {limit}. Сократите.",
    Why.BAD_EFFECT_NAME: "В названии нужны буквы, без запятых и скобок, а знаков — не больше "
    "{limit}. Пример: Яд (1 урон за раунд, 2 раунда)",
    Why.TOO_MANY_TAGS: "Свойств в скобках может быть не больше {limit}. Уберите лишние.",
    Why.TOO_MANY_CONDITIONS: ["{who}: состояний может быть не больше {limit}.",
        hint(" Снимите лишние: /effect {who}")],
    Why.NO_SUCH_CONDITION: ["{who}: состояния «{what}» нет.", hint(" Список: /effect {who}")],
    Why.NO_CONDITIONS: "{who}: состояний нет, снимать нечего.",
    Why.TOO_MANY_DEFINITIONS: ["Своих записей в справочнике уже {limit}, это предел.",
        hint(" Уберите лишние: /define удалить Название")],
    Why.DEFINED_ALREADY: "В справочнике уже есть «{what}». Измените ту запись или выберите другое "
    "название.",
    Why.BUILT_IN_DEFINITION: ["«{what}» — встроенная запись.",
        hint(" Её можно только изменить: /define {what} (свойства)")],
    Why.KEEPS_ITS_NAME: "«{what}» названо в правилах, переименовать его нельзя. Заведите новую "
    "запись.",
    Why.BAD_PRICE: "Цена — целое число от 0 до {limit}.",
    Why.NOT_A_SECRET: ["«{what}» и так видят все.",
        hint(" Что ещё в секрете, покажет /reveal в личке.")],
    Why.BAD_HOUSE_VALUE: ["Такое значение не подходит.",
        hint(" Список правил с примерами: /house все")],
    Why.NOT_OWED: ["Этот бросок уже сделан или отменён.", hint(" Какие ещё ждём, покажет /owed.")],
    Why.TERMS_ARE_SET: ["{who}: этот бросок задал мастер, и сложность с поправкой уже назначены.",
        hint(" Бросьте без своих или кнопкой: /owed.")],
    Why.NOTHING_OWED: "Никто не должен бросков, отменять нечего.",
    Why.TOO_MANY_OWED: ["{who}: несделанных бросков уже {limit}, это предел.",
        hint(" Дождитесь их или отмените: /trap отмена")],
    Why.NOT_FOR_SALE: ["«{what}» не продаётся.", hint(" Что есть в лавке, покажет /shop.")],
    Why.TOO_DEAR: "{who}: монет не хватает — нужно {cost}, а в кошельке {have}.",
    Why.NO_SHOP_IN_BATTLE: "В бою не до торговли. Дождитесь конца боя.",
    Why.NOT_AN_NPC: ["{who} — герой игрока, а союзником бывает НПС.", hint(" Заведите его: /npc.")],
    Why.ALREADY_AN_ALLY: ["{who} уже идёт с партией.", hint(" Отпустить: /ally {who} нет")],
    Why.NOT_AN_ALLY: ["{who} не идёт с партией.", hint(" Союзников покажет /ally.")],
    Why.TOO_MANY_ALLIES: ["Союзников уже {limit}, это предел.",
        hint(" Отпустите кого-нибудь: /ally.")],
    Why.NOBODY_CAN_ACT: ["Сейчас никто не может действовать. Мастер снимет состояние",
        hint(" (/effect)"), ", пропустит раунд", hint(" (/next)"), " или закончит бой",
        hint(" (/stop)"), "."],
    Why.NO_BATTLE: ["Сейчас нет боя.", hint(" Его начинает мастер: /battle 3 гоблина")],
    Why.BATTLE_IS_ON: ["Идёт бой: сначала доиграйте его.", hint(" Мастер может прервать: /stop.")],
    Why.EMPTY_SIDE: ["На одной из сторон никого нет.",
        hint(" Создайте героя (/new) или назовите обе: /battle орк против 2 гоблинов")],
    Why.LISTED_TWICE: "{who} в списке дважды. Оставьте один раз.",
    Why.TOO_MANY_FIGHTERS: "Слишком много бойцов: предел — {limit}. Назовите поменьше.",
    Why.NOT_FIGHTING: ["{who} не участвует в бою.", hint(" Вступить: /join.")],
    Why.ALREADY_FIGHTING: ["{who} уже в бою.", hint(" Кто ходит, покажет /turn.")],
    Why.NOT_YOUR_TURN: "Сейчас не ваш ход. Ждём: {who}.",
    Why.OWN_SIDE: ["{who} на вашей стороне.", hint(" Выберите противника: /attack.")],
    Why.NOT_A_WEAPON: ["«{what}» — не оружие.", hint(" Ударьте тем, что в руках: /attack.")],
    Why.NOT_IN_BACKPACK: "«{what}» искать не нужно: эта вещь уже под рукой.",
    Why.SEARCH_OUT_OF_BATTLE: ["Вне боя рыться не нужно: просто переложите вещь.",
        hint(" Пример: /put меч руки")],
    Why.NOT_SEARCHING: ["{who} ничего не ищет.", hint(" Начать поиск в рюкзаке: /fetch.")],
    Why.ALREADY_SEARCHING: ["{who} роется в рюкзаке.", hint(" Бросить поиски: /fetch отмена")],
    Why.NO_NPCS: ["Мораль бывает только у НПС, а их здесь нет.", hint(" Выйти из боя: /flee.")],
    Why.NOT_NPC_TURN: ["Сейчас ходят не НПС. Ждём: {who}.", hint(" Пропустить: /next.")],
    Why.MORALE_BROKEN: ["НПС дрогнули, и что с ними будет, решает мастер",
        hint(": /morale бегство, /morale сдача или ход вручную.")],
    Why.ONLY_IN_SKIRMISH: ["Это из правил 2д6, а бой идёт на поле со слотами.",
        hint(" Что можно: /turn.")],
    Why.ALREADY_ACTED: "Ваш ход в этом раунде уже сделан. Ждём: {who}.",
    Why.SHIELD_PENDING: ["Сначала {who} решает, жертвовать ли щитом",
        hint(": /shield да или /shield нет")],
    Why.NO_SHIELD_QUESTION: ["Сейчас щитом закрываться не от чего.",
        hint(" Решить заранее: /shield.")],
    Why.SHOT_IN_MELEE: ["{who} в ближнем бою и не может стрелять.",
        hint(" Отойдите (/move назад) или назовите другое оружие: /attack орка кулаком")],
    Why.TOO_FAR: ["{who} в {gap} м: за этот ход не дойти и не ударить.",
        hint(" Подойдите: /move вперёд")],
    Why.MOVE_TOO_LONG: ["Сейчас можно пройти от 1 до {limit} м", hint(": /move назад {limit}")],
    Why.NO_MOVE_LEFT: "Все {limit} м этого хода уходят на подход, отойти не выйдет. "
    "Повторите без «затем».",
    Why.ALREADY_CLOSE: ["{who} уже рядом.", hint(" Можно бить (/attack) или отойти: /move назад")],
    Why.BAD_DISTANCE: ["Дистанция — от 0 до {limit} м", hint(": /battle орк, дистанция 30")],
    Why.NO_AMBUSH: ["Заметить засаду пробуют один раз, до первого хода.",
        hint(" Что можно сейчас: /turn.")],
    Why.ONLY_ON_FIELD: ["Это бывает только на поле со слотами", hint(" (/field)"),
        ", а не в бою на 2д6."],
    Why.NO_AMBUSH_ON_FIELD: "Засада и дистанция бывают только в /battle.",
    Why.NO_SUCH_SLOT: "Слоты — от 1 до 9: фронт 1–3, поддержка 4–9.",
    Why.SLOT_TAKEN: "Слот {slot} занят, а двоим в нём не встать. Выберите другой.",
    Why.SIDE_FULL: ["На стороне 9 слотов, а бойцов {have}.",
        hint(" Уберите лишних или начните бой на 2д6: /battle.")],
    Why.SLOT_NOT_ADJACENT: "Шагать можно только на соседний слот. Со слота {slot} это {what}.",
    Why.TARGET_COVERED: "{who} за чужой спиной, в ближнем бою не достать. Бейте по фронту или "
    "стреляйте.",
    Why.CANNOT_HIT: ["{who}: не попасть ни при каком броске{penalty}. Прицельтесь", hint(" (/aim)"),
        " или выберите другую цель."],
    Why.ALREADY_AIMED: ["Прицельный удар — один за ход.", hint(" Обычный: /attack.")],
    Why.ALREADY_DEFENDING: ["Глухая оборона уже действует и не складывается.",
        hint(" Закончить ход: /end.")],
    Why.ORDERED_TARGET_GONE: "Цели приказа больше нет в игре. Выберите другую.",
    Why.SEARCH_NEEDS_WHOLE_TURN: "Поиск в рюкзаке занимает весь ход. Начните его первым действием.",
})
# fmt: on


def explain(refusal: Refusal) -> str:
    return plain(spans(refusal))


def filled(wording: Line, facts: Mapping[str, object]) -> Text:
    return tuple(Span(span.text.format(**facts), span.style) for span in compose([wording]))


def spans(refusal: Refusal) -> Text:
    facts = {name: clip(str(value), 120) for name, value in refusal.facts.items()}
    if "field" in facts:
        facts["field"] = field_name(facts["field"])
    if "pile" in facts:
        in_purse = refusal.facts["pile"] is Pile.PURSE
        facts["pile"], facts["look"] = ("В общаке", "/purse") if in_purse else ("На земле", "/loot")
    if refusal.why is Why.DEAD:
        hero = "Обыскать: /loot. Завести нового героя: /new."
        facts["then"] = "Выберите кого-нибудь из живых." if refusal.facts["npc"] else hero
    if "penalty" in facts:
        facts["penalty"] = f" (штраф −{facts['penalty']})" if refusal.facts["penalty"] else ""
    return filled(WORDING[refusal.why], facts)
