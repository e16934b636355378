"""Laying a party out as some group might. The words here are not taken from the vocabulary."""

from sheets_sync.tabs.grid import from_rows
from sheets_sync.tabs.pages import SheetPage

NAMES = ["Торин", "Мира", "Эльга", "Брок", "Сэр Гай", "Йорик", "Лея", "Aragorn", "Кхазад-Дум"]
NAMES += ["Тень", "Старый Ворон", "Д'Арк", "Ёж", "Фродо Бэггинс"]
PLAYERS = ["Аня", "Боря", "@vera_p", "Гоша"]
THINGS = ["меч", "щит", "лук", "кольчуга", "факел", "верёвка", "мел", "масло 0,5 л", "кинжал"]
THINGS += ["зелье лечения", "Коготь (тяжёлое, 1д8)", "карта сокровищ"]
HEADERS = {
    "name": ["Имя", "Персонаж", "Герой", "Name", "Имя персонажа"],
    "player": ["Игрок", "Player", "Кто играет"],
    "class": ["Класс", "Раса", "Любимое блюдо"],
    "health": ["Здоровье", "ХП", "HP", "Хиты", "ОЗ", "❤️ Здоровье"],
    "max_health": ["Макс. здоровье", "Макс ХП", "HP max", "ХП (макс.)"],
    "level": ["Уровень", "Ур.", "Lvl"],
    "xp": ["Опыт", "XP", "Очки опыта"],
    "strength": ["Сила", "СИЛ", "STR", "Бонус силы"],
    "dexterity": ["Ловкость", "ЛОВ", "Dex", "Ловк."],
    "will": ["Воля", "ВОЛ", "WIL"],
    "attack": ["Атака", "Бонус атаки", "ATK"],
    "coins": ["Монеты", "Золото", "Деньги", "Gold", "💰 Золото (зм)"],
    "things": ["Инвентарь", "Вещи", "Снаряжение", "Inventory", "Рюкзак"],
}
RANGES = {"level": (1, 7), "xp": (0, 40), "attack": (0, 3), "coins": (0, 2000)}
RANGES |= dict.fromkeys(["strength", "dexterity", "will"], (-1, 4))
NOTES = [["Сессия 1"], ["Пришли в деревню и нашли золото."], [], ["Сила", "нужна для дверей"]]
NPCS = [["Имя", "ХП", "Сила", "Атака"], ["Гоблин", 3, 0, 0], ["Грым", 9, 3, 1], ["Прохор", 4, 0, 0]]
LOOT = [["Предмет", "Кол-во", "Цена"], ["кубок", 1, 50], ["секира", 2, 20], ["кольцо", 1, 90]]


def random_party(random):
    fields = random.sample(sorted(RANGES), random.randint(2, len(RANGES)))
    carries = random.random() < 0.8
    party = []
    for name in random.sample(NAMES, random.choice([1, 2, 3, 4, 5, 8])):
        top = random.randint(4, 30)
        hero = {"name": name, "health": random.randint(1, top), "max_health": top}
        hero |= {field: random.randint(*RANGES[field]) for field in fields}
        party.append(
            hero | {"things": random.sample(THINGS, random.randint(0, 5))} if carries else hero
        )
    return party


class Style:
    def __init__(self, random, party):
        self.random, self.party = random, party
        self.health = random.choice(["{}/{}", "{} из {}", "{} / {}", None])
        self.coins = random.choice(["{}", "{} зм", "{} gp"])
        self.signed, self.spread = random.random() < 0.5, random.random() < 0.4
        self.comma = random.choice([", ", "; ", "\n"])
        fields = [f for f in party[0] if f not in ("name", "max_health")]
        fields += random.sample(["player", "class"], random.randint(0, 2))
        random.shuffle(fields)
        if not self.health:
            fields.insert(fields.index("health") + 1, "max_health")
        self.fields = ["name", *fields]
        if fields[0] == "player" and random.random() < 0.5:
            self.fields[:2] = "player", "name"
        case = random.choice([str, str, str.upper, "{}:".format, " {} ".format])
        self.headers = {field: case(random.choice(HEADERS[field])) for field in self.fields}

    def cells(self, hero, field):
        """One cell, or one for each thing."""
        value = hero.get(field)
        if field in ("player", "class"):
            return [self.random.choice(PLAYERS if field == "player" else ["воин", "эльф", "Вор"])]
        if field == "things":
            return (value if self.spread else [self.comma.join(value)]) if value else ["—"]
        if field == "health" and self.health:
            return [self.health.format(value, hero["max_health"])]
        if field == "coins":
            return [self.coins.format(value)]
        signed = self.signed and field in ("strength", "dexterity", "will", "attack")
        return [f"{value:+}".replace("-", "−") if signed else value]

    def table(self):
        rows, gaps = [[self.headers[field] for field in self.fields]], self.random.random() < 0.2
        for hero in self.party:
            rows += turned([self.cells(hero, field) for field in self.fields]) + [[]] * gaps
        if self.random.random() < 0.4:
            total = self.random.choice(["Итого", "Всего:", "Общак", "Total"])
            rows.append([{"name": total, "coins": 120}.get(field, "") for field in self.fields])
        if self.random.random() < 0.3:
            rows += [[], ["Следующая игра в субботу"]]
        return rows

    def columns(self):
        rows = []
        for field in self.fields:
            header = self.headers[field]
            corner = field == self.fields[0] == "name" and len(self.party) > 1
            header = self.random.choice([header, ""]) if corner else header
            rows += turned([[header], *(self.cells(hero, field) for hero in self.party)])
            rows += [[]] * (self.random.random() < 0.1)
        return rows

    def form(self, hero, above, across):
        single = [field for field in self.fields if field != "things"]
        rows = []
        for start in range(0, len(single), across):
            pairs = [
                (self.headers[f], *self.cells(hero, f)) for f in single[start : start + across]
            ]
            rows += turned(pairs) if above else [[x for pair in pairs for x in (*pair, "")][:-1]]
        if "things" in hero:
            header, things = self.headers["things"], self.cells(hero, "things")
            rows += [[], [header], *zip(things)] if above else turned([[header], things])
        return rows


def turned(lines):
    longest = max(map(len, lines))
    return [[line[i] if i < len(line) else "" for line in lines] for i in range(longest)]


def beside(one, other, gap):
    width = max(map(len, one)) + gap
    rows = [[*row, *[""] * (width - len(row))] for row in one] + [[""] * width] * len(other)
    return [[*row, *(other[r] if r < len(other) else ())] for r, row in enumerate(rows)]


def random_spreadsheet(random, party):
    style = Style(random, party)
    shape = random.choice(["rows", "rows", "columns", "tabs", "stacked", "abreast"])
    above, across = random.random() < 0.5, random.randint(1, 4)
    if shape in ("rows", "columns"):
        rows = style.table() if shape == "rows" else style.columns()
        other = random.choice([None, None, [["НПС"], *NPCS], [["Добыча"], *LOOT], LOOT])
        if other is LOOT and len(party) == 1:
            other = None  # beside one hero, a bare list of things may as well be the hero's
        if other and random.random() < 0.5:
            rows = [*rows, [], [], *other]
        elif other:
            rows = beside([[]] * (other is not LOOT) + rows, other, random.randint(1, 2))
        tabs = {random.choice(["Лист1", "Партия", "Персонажи", "Игра"]): rows}
    else:
        forms = [style.form(hero, above, across) for hero in party]
        if shape == "tabs":
            tabs = {
                random.choice([h["name"], f"Лист{n}"]): f
                for n, (h, f) in enumerate(zip(party, forms, strict=True))
            }
        else:
            rows = forms[0]
            for form in forms[1:]:
                rows = [*rows, [], [], *form] if shape == "stacked" else beside(rows, form, 2)
            tabs = {"Лист1": rows}
    down, right = random.choice([0, 0, 1, 7, 40]), random.choice([0, 0, 1, 5])
    title = [["Поход на Чёрную башню"], []] * (random.random() < 0.4)
    tabs = {
        t: [[]] * down + [[""] * right + list(row) for row in title + rows]
        for t, rows in tabs.items()
    }
    others = [("Заметки", NOTES), ("Бестиарий", NPCS), ("Склад", LOOT)]
    tabs = dict(random.sample(others, random.randint(0, 3))) | tabs
    return [SheetPage(title, from_rows(rows)) for title, rows in tabs.items()]
