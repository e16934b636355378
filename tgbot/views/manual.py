"""Every command's names and help, in the order of /help."""

from dataclasses import dataclass, field

from tgbot.views.characters.growth import SPELL_EXAMPLE
from tgbot.views.effects.conditions import EXAMPLE
from tgbot.views.mistakes.effects import ENTRY_EXAMPLE


@dataclass(frozen=True)
class Described:
    names: tuple[str, ...]  # the Latin one for the menu, the Russian one, then any others
    about: str
    example: str  # one for each line

    @property
    def name(self) -> str:
        return self.names[0]


@dataclass
class Section:
    title: str
    commands: list[Described] = field(default_factory=list)

    def add(self, names: str, about: str, example: str = "") -> Described:
        """With no example, its bare name is one."""
        listed = tuple(names.split())
        self.commands.append(Described(listed, about, example or f"/{listed[0]}"))
        return self.commands[-1]


_START = Section("Начало")
APP = _START.add("app приложение", "Открыть приложение: герой, бой, партия")
START = _START.add("start старт", "Начать игру в этом чате")
GM = _START.add(
    "gm мастер", "Кто мастер; добавить мастера", "/gm в ответ на сообщение\n/gm Аня\n/gm Аня нет"
)
HELP = _START.add(
    "help помощь справка", "Что можно сделать сейчас, и все команды", "/help\n/help attack"
)
RULES = _START.add("rules правила", "Правила по темам", "/rules броня")
ADVENTURE = _START.add("adventure приключение", "Готовое приключение на первый вечер")

_ROLLS = Section("Броски")
ODDS = _ROLLS.add(
    "odds шансы",
    "Точные шансы броска или атаки",
    "/odds сила преимущество\n/odds Торин сила Мира ловкость\n/odds атака орка\n"
    "/odds атака орка на поле\n/odds прицел орка\n/odds приём Подсечка в орка",
)
SIM = _ROLLS.add(
    "sim симуляция",
    "Проиграть бой много раз и оценить риск",
    "/sim 3 гоблина\n/sim орк, 2 волка на поле\n/sim — идущий бой",
)
OWED = _ROLLS.add("owed долги броски", "Броски, которых ждёт мастер, с кнопками")
ROLL = _ROLLS.add(
    "roll бросок r р бросить кинуть", "Бросить кубики", "/roll 2д6+1 крадусь\n/r д20\n/r 4d6kh3"
)
CHECK = _ROLLS.add(
    "check проверка",
    "Бросок опасности",
    "/check сила\n/check ловкость преимущество\n/check ловкость Скрытность\n"
    "/check Торин воля — мастер даёт игроку кнопку\n/check все воля",
)
VS = _ROLLS.add(
    "vs против", "Встречный бросок", "/vs Торин сила Мира ловкость\n/vs сила преимущество орк сила"
)
SECRET = _ROLLS.add(
    "secret тайно", "Бросок, который увидит только мастер", "/secret 2д6 слежка\n/secret Торин воля"
)
SAVE = _ROLLS.add(
    "save сохранить", "Свои заготовки бросков", "/save урон 2д6+1\n/r урон\n/save урон нет"
)

_HERO = Section("Персонаж")
ME = _HERO.add("me лист", "Лист персонажа", "/me\n/me Мира")
PARTY = _HERO.add("party партия", "Все герои")
SET = _HERO.add(
    "set задать",
    "Записать значение в лист",
    "/set Торин руки меч, щит\n/set Торин макс. здоровье 30\n/set заметки боится пауков",
)
HP = _HERO.add(
    "hp хп здоровье",
    "Изменить здоровье",
    "/hp -2\n/hp Торин +1\n/hp Торин 1д6 урона\n/hp Торин 4 — ровно 4",
)
NEW = _HERO.add(
    "new создать", "Создать героя", "/new Торин 2 1 0 — Сила, Ловкость, Воля\n/new — по шагам"
)
KIT = _HERO.add("kit набор", "Взять стартовое снаряжение", "/kit воин")
USE = _HERO.add("use играть", "Переключиться на другого своего героя", "/use Торин")
CLAIM = _HERO.add(
    "claim забрать",
    "Забрать героя, созданного в таблице",
    "/claim Торин\n/claim Торин в ответ на сообщение — мастер передаёт героя игроку",
)
LEVELUP = _HERO.add(
    "levelup уровень",
    "Выбрать улучшение за уровень",
    "/levelup сила\n/levelup атака\n/levelup слот\n/levelup специализация Скрытность",
)
LEARN = _HERO.add("learn выучить", "Вписать заклинание в пустой слот", f"/learn {SPELL_EXAMPLE}")
RETIRE = _HERO.add("retire пенсия", "Отправить героя высшего уровня на покой")
LOG = _HERO.add("log журнал", "Кто что менял", "/log\n/log 20\n/log файл — весь журнал")

_THINGS = Section("Вещи")
GIVE = _THINGS.add(
    "give отдать дать",
    "Отдать вещь или монеты",
    "/give факел Мире\n/give 5 монет Мире\n/give 10 монет в общак\n"
    "/give кубок Мире — мастер даёт и новую вещь",
)
TAKE = _THINGS.add(
    "take взять",
    "Взять вещь: новую, с земли, из общака, у союзника",
    "/take факел x3\n/take меч в руки\n/take всё — с земли\n/take верёвку из общака\n"
    "/take верёвку у Мула\n/take Коготь зари (тяжёлое, 1д8)",
)
INV = _THINGS.add("inv инвентарь вещи", "Что где лежит", "/inv\n/inv Мира")
PUT = _THINGS.add(
    "put переложить надеть",
    "Переложить вещь: руки, пояс, рюкзак, надето",
    "/put меч руки\n/put латы надето",
)
DROP = _THINGS.add("drop выбросить", "Выбросить вещь на землю", "/drop факел")
SPEND = _THINGS.add(
    "spend истратить потратить", "Истратить вещь: она исчезает", "/spend стрела\n/spend 2 факела"
)
COINS = _THINGS.add(
    "coins монеты", "Получить или потратить монеты", "/coins +5\n/coins -3\n/coins 20 — ровно 20"
)
LOOT = _THINGS.add(
    "loot обыскать добыча",
    "Обыскать павших, посмотреть, что на земле",
    "/loot\n/loot орка\n/loot всех",
)
PURSE = _THINGS.add("purse общак", "Общие монеты и вещи")
SPLIT = _THINGS.add(
    "split поделить",
    "Поделить монеты на партию",
    "/split общак\n/split 11 — мастер делит новые монеты\n/split 3д6 кроме Миры",
)
SHOP = _THINGS.add("shop лавка магазин", "Что продаётся и почём")
BUY = _THINGS.add(
    "buy купить", "Купить вещь по цене из справочника", "/buy факел x3\n/buy меч в руки, 2 пайка"
)
SELL = _THINGS.add(
    "sell продать",
    "Продать вещь за полцены",
    "/sell лук\n/sell лук за 7 за Миру — цену называет мастер",
)

_BATTLE = Section("Бой")
JOIN = _BATTLE.add(
    "join вступить",
    "Вступить в идущий бой, ввести подкрепление",
    "/join\n/join 2 волка\n/join стражник к Торину\n/join Мира против Торина",
)
ATTACK = _BATTLE.add(
    "attack атака удар атаковать ударить",
    "Атаковать",
    "/attack гоблина 2\n/attack орка кинжалом\n/attack орка преимущество\n"
    "/attack орка, затем назад",
)
AIM = _BATTLE.add("aim прицел", "Прицельный удар на поле боя", "/aim орка")
DEFEND = _BATTLE.add("defend оборона", "Глухая оборона на поле боя")
CAST = _BATTLE.add("cast приём заклинание", "Заклинание или приём", "/cast Огненный шар в орка")
MOVE = _BATTLE.add(
    "move шаг",
    "Передвинуться",
    "/move к орку\n/move назад\n/move вперёд 5\n/move 5 — на поле боя это слот",
)
DRINK = _BATTLE.add("drink выпить", "Выпить зелье", "/drink зелье лечения")
FETCH = _BATTLE.add(
    "fetch достать", "Искать вещь в рюкзаке во время боя", "/fetch зелье лечения\n/fetch отмена"
)
SHIELD = _BATTLE.add(
    "shield щит",
    "Пожертвовать щитом или принять удар",
    "/shield да\n/shield нет\n/shield только от смерти\n/shield никогда\n/shield спрашивать",
)
FLEE = _BATTLE.add(
    "flee бежать", "Сбежать из боя", "/flee\n/flee Гоблин 2 — мастер выводит любого и не в его ход"
)
END = _BATTLE.add("end конец", "Закончить свой ход")
TURN = _BATTLE.add("turn ход", "Чей ход и все доступные действия")

_REST = Section("Отдых")
REST = _REST.add(
    "rest отдых",
    "Ночь проходит прямо сейчас",
    "/rest\n/rest 3 ночи\n/rest полный — сутки в безопасном месте\n/rest Торин — только он",
)
DINNER = _REST.add("dinner ужин", "Отметить, был ли ужин", "/dinner нет\n/dinner да")
SAFE = _REST.add(
    "safe убежище", "Партия в безопасном месте", "/safe да\n/safe нет\n/safe Торин да — только он"
)
MEDICINE = _REST.add(
    "medicine лекарство", "Принять или дать дозу лекарства", "/medicine\n/medicine Мире"
)

_STORY = Section("Долгая игра")
ORDER = _STORY.add(
    "order приказ",
    "Приказ: что сделать, когда придёт ход",
    "/order атака гоблина 2\n/order шаг 2; атака орка — несколько действий\n"
    "/order атака орка дважды\n/order отмена\n/order — кнопками",
)
AWAY = _STORY.add(
    "away отлучка", "Пусть за героя в бою играет бот", "/away\n/away нет — снова играю сам"
)
CLOCK = _STORY.add(
    "clock часы",
    "Часы: что близится и какой день игры",
    "/clock Ритуал 6\n/clock Ритуал +2\n/clock Караван 3 ночи\n/clock убрать Ритуал\n"
    "/clock Прилив 4 открыто — из лички, но не секрет",
)
PAGE = _STORY.add(
    "page тетрадь страница",
    "Тетрадь мастера; игрокам — то, что он показал",
    "/page Мельница\n/page — все страницы\n/page колесо — поиск\n/page убрать Мельница",
)
GAME = _STORY.add(
    "game игра", "В личке: выбрать игру или начать одиночную", "/game\n/game одиночная"
)
WHISPER = _STORY.add(
    "whisper шёпот шепнуть",
    "Шепнуть игроку в личку",
    "/whisper Торин сундук дышит\n/whisper Торин, Мира: сундук дышит\n"
    "/whisper мастеру краду кольцо",
)
SCENE = _STORY.add(
    "scene сцена", "Где мы сейчас", "/scene Старая мельница\n/scene убрать\n/scene — показать"
)
NOTE = _STORY.add(
    "note заметка заметки notes",
    "Что мы задумали",
    "/note Найти мельника\n/note убрать 2\n/note — все заметки\n"
    "/note тайно Ганс лжёт — в тетрадь мастера",
)
RECAP = _STORY.add("recap сводка", "Где мы, что я пропустил и кого ждём")

FOR_A_GM = Section("Мастеру")
BATTLE = FOR_A_GM.add(
    "battle бой",
    "Начать бой на 2д6 или показать идущий",
    "/battle 3 гоблина, вожак орк\n/battle Торин против Мира, дистанция 30\n"
    "/battle партия против 2 волков, засада — первые нападают из засады",
)
FIELD = FOR_A_GM.add(
    "field поле",
    "Начать бой на поле со слотами или показать его",
    "/field 2 гоблина\n/field Торин на 1, Мира на 4 против орк на 1",
)
ALERT = FOR_A_GM.add(
    "alert бдительность", "Бросок воли, чтобы заметить засаду", "/alert\n/alert Торин"
)
NEXT = FOR_A_GM.add("next дальше", "Пропустить того, кого ждём", "/next\n/next Торин — только его")
AUTO = FOR_A_GM.add(
    "auto авто",
    "Сыграть ход за НПС; поставить героя на автопилот",
    "/auto\n/auto Торин — за него играет бот\n/auto Торин нет",
)
MORALE = FOR_A_GM.add(
    "morale мораль",
    "Мораль НПС: бросок, бегство, сдача",
    "/morale\n/morale бегство\n/morale сдача Гоблин 2",
)
STOP = FOR_A_GM.add("stop стоп", "Закончить бой")
ALLY = FOR_A_GM.add(
    "ally союзник союзники",
    "НПС или зверь, который идёт с партией",
    "/ally Прохор\n/ally волк как Клык\n/ally Прохор нет",
)
XP = FOR_A_GM.add("xp опыт", "Выдать опыт за сцену", "/xp 2\n/xp 3 Торин, Мира")
BESTIARY = FOR_A_GM.add("bestiary бестиарий", "Готовые противники", "/bestiary орк")
NPC = FOR_A_GM.add(
    "npc нпс",
    "Создать или изменить своё существо",
    "/npc Барон здоровье 12 атака 2 руки меч, щит надето латы\n/npc Барон как рыцарь\n"
    "/npc Барон 12\n/npc Ганс именной здоровье 5 — один человек, а не образец",
)
REMOVE = FOR_A_GM.add(
    "remove убрать", "Убрать персонажа или своё существо из игры", "/remove Барон"
)
DEFINE = FOR_A_GM.add(
    "define справочник",
    "Справочник: свои состояния, вещи, заклинания и цены",
    f"/define {ENTRY_EXAMPLE}\n/define Меч цена 12\n/define Яд — что это значит\n"
    "/define удалить Оберег",
)
HOUSE = FOR_A_GM.add(
    "house домашние",
    "Домашние правила: свои числа для этой игры",
    "/house порог 9\n/house рюкзак 12\n/house все — список чисел\n/house сброс",
)
EFFECT = FOR_A_GM.add(
    "effect состояние эффект состояния",
    "Состояния: посмотреть, наложить, снять",
    f"/effect Мира {EXAMPLE}\n/effect все Вдохновение\n/effect Мира снять яд\n"
    "/effect Мира — список и кнопки",
)
TRAP = FOR_A_GM.add(
    "trap ловушка",
    "Ловушка: бросок от каждого, провалившим — урон и состояния",
    "/trap все ловкость 1д6, яд\n/trap Торин воля сложность 12 Морок (сила -1, до ночи)\n"
    "/trap отмена — бросков больше не ждём",
)
UNDO = FOR_A_GM.add("undo отмена отменить", "Отменить последнюю команду")
FORGET = FOR_A_GM.add("forget забыть", "Удалить все данные этой игры")
DRAW = FOR_A_GM.add(
    "draw вытянуть",
    "Вытянуть строку из случайной таблицы",
    "/draw Погода\n/draw Имена 3\n/draw — какие есть таблицы",
)
REVEAL = FOR_A_GM.add(
    "reveal показать раскрыть",
    "Показать группе страницу тетради, существо, вещь, состояние или часы",
    "/reveal Вампир\n/reveal Перстень\n/reveal — что ещё в секрете",
)
SETTINGS = FOR_A_GM.add(
    "settings настройки",
    "Настройки игры",
    "/settings отдых 04:00\n/settings пояс Asia/Yekaterinburg\n/settings пайки да\n"
    "/settings пауза да\n/settings скрывать да\n/settings напоминание 12\n/settings авто да\n"
    "/settings срок 24\n/settings отдых нет\n/settings подсказки нет",
)

_SHEET = Section("Таблица")
IMPORT = _SHEET.add("import импорт", "Перенести героев, существ и цены из своей таблицы")
SHEET = _SHEET.add(
    "sheet таблица",
    "Привязать Google-таблицу",
    "/sheet ссылка\n/sheet карточки\n/sheet строки\n/sheet мастер ссылка",
)
SYNC = _SHEET.add("sync синк", "Сверить таблицу сейчас")
EXPORT = _SHEET.add(
    "export экспорт", "Вся игра файлом .xlsx", "/export\n/export тетрадь — в личке, файлом .md"
)

SECTIONS = (_START, _ROLLS, _HERO, _THINGS, _BATTLE, _REST, _STORY, FOR_A_GM, _SHEET)
