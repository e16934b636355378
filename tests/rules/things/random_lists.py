"""Lists of things as people might type them, from a seeded generator."""

NAMES = (
    *("факел", "факела", "стрелы", "верёвку", "меч", "щит", "лук", "латы", "кожаный пояс", "пайка"),
    *("зелье лечения", "Коготь зари", "Ключ от комнаты", "мел", "монет", "зм", "хлеб и соль"),
    *("масло для лампы", "torch", "Жезл молний", "серебряных", "кинжалы"),
)
TAGS = ("мелочь", "тяжёлое", "1д8", "лечит 2", "от бабушки", "броня +много", "3 заряда")
PLACES = (" в руки", " на поясе", " (в рюкзаке)", " (надето)", " пояс")
COUNTED = (
    *("{n} {0}", "{0} {n}", "{0} x{n}", "{0}: {n}", "{0} - {n}", "{0} ({n})", "{0} {n} шт."),
    *("{0} +{n}", "{0} {n} м", "{n}х {0}", "{0} за {n}", "три {0}", "{0} ({n} штук)", "1. {0}"),
)


def entry(random, numbers, wild):
    """`numbers` yields the numbers to use. A `wild` entry may have several, and places."""
    text = random.choice(NAMES)
    if random.random() < 0.2:
        text += f" ({', '.join(random.sample(TAGS, random.randint(1, 2)))})"
    for _ in range(random.choice((0, 1, 1, 2, 3) if wild else (0, 1, 1))):
        text = random.choice(COUNTED).format(text, n=next(numbers))
        if wild and random.random() < 0.2:
            text += random.choice(PLACES)
    return text


def typed(random, numbers, wild=False):
    entries = [entry(random, numbers, wild) for _ in range(random.randint(1, 3))]
    return random.choice((", ", ", ", "; ", " и ")).join(entries)
