"""Exact odds, and simulated encounters. Neither changes anything."""

from fractions import Fraction

from rules.combat import fighters
from rules.combat.battlefield import stats, strike
from rules.combat.skirmish import attack
from rules.forecast import odds
from rules.model import gear
from rules.model.actions import Attack
from rules.model.battle import Battlefield
from rules.model.character import Ability, Character
from rules.model.gear import Weapon
from rules.model.tags import Power
from tgbot.chat.call import Call
from tgbot.chat.reading import attempts, encounter, phrases, targets
from tgbot.chat.registry import LONG, Section, command
from tgbot.game.dice import SystemDice
from tgbot.messages.envelopes import Simulation
from tgbot.transports import simulation
from tgbot.views import words
from tgbot.views.words import percent

_ROUGHLY = ((0.75, "высокие"), (0.5, "неплохие"), (0.25, "невысокие"), (0, "низкие"))


def _chance(call: Call, chance: Fraction, *involved: Character) -> str:
    if any(map(call.record.hides, involved)):
        return "шансы " + next(word for least, word in _ROUGHLY if chance >= least)
    return percent(chance)


@command(
    "odds",
    "шансы",
    about="Точные шансы броска или атаки",
    example="/odds сила преимущество\n/odds Торин сила Мира ловкость\n/odds атака орка\n"
    "/odds атака орка на поле\n/odds прицел орка\n/odds приём Подсечка в орка",
    section=Section.ROLLS,
    acts=True,
)
def on_odds(call: Call) -> None:
    first, _, rest = call.text.partition(" ")
    if phrases.is_word(r"атак[аиу]|удар|attack|прицел\w*|aim|прием|заклинание|cast", first):
        _attack_odds(call, rest, first)
    elif not call.text:
        who = call.actor
        call.reply.say(f"📊 {who.name}: успех без преимущества и с ним")
        for ability in Ability:
            both = (odds.danger((who, ability, edge), call.ruleset) for edge in (False, True))
            shown = " и ".join(_chance(call, chance, who) for chance in both)
            call.reply.say(f"{words.ABILITIES[ability]}: {shown}")
    elif (
        len(attempts.around_abilities(call, call.text)[1]) > 1
        or phrases.flag(call.text, "против")[1]
    ):
        actor, defender = attempts.pair(call, call.text)
        chance = odds.opposed(actor.trying, defender.trying, call.ruleset)
        shown = _chance(call, chance, actor.who, defender.who)
        call.reply.say(f"📊 {_title(call, actor)} 🆚 {_title(call, defender)}")
        call.reply.say(f"Побеждает {actor.who.name}: {shown}")
    else:
        for wish in attempts.dangers(call)[0]:
            shown = _chance(call, odds.danger(wish.trying, call.ruleset), wish.who)
            call.reply.say(f"📊 {_title(call, wish)}: {shown}")


def _title(call: Call, wish: attempts.Wish) -> str:
    who, ability, advantage = wish.trying
    edge = " с преимуществом" * advantage
    if advantage and ability is Ability.DEXTERITY and gear.in_heavy_armor(who, call.ruleset):
        edge = " (тяжёлая броня отменяет преимущество)"
    return f"{who.name}, {words.ABILITIES[ability]}{edge}"


def _attack_odds(call: Call, text: str, kind: str) -> None:
    game, ruleset = call.game, call.ruleset
    me = call.fighter if game.battle and not call.own_hero else call.actor
    text, advantage = phrases.advantage(text)
    text, on_field = phrases.flag(text, phrases.ON_FIELD)
    text, aimed = phrases.flag(f"{kind} {text}", r"прицел\w*|aim")
    text = text.removeprefix(kind).strip()
    means: Weapon | Power
    if phrases.is_word("прием|заклинание|cast", kind):
        means, target = targets.power_and_target(call, text, me, templates=True)
    else:
        target, weapon = targets.target_and_weapon(call, text, me, templates=True)
        means = (
            fighters.wielded(game, Attack(me.id, me.id, weapon), ruleset)
            if weapon
            else gear.weapon(me, ruleset)
        )
    if not target:
        call.usage("Назовите цель: /odds атака орка.")
    here = isinstance(game.battle, Battlefield)
    if here or on_field or aimed or isinstance(means, Power):
        if here and game.fighter(me.id) and game.fighter(target.id):
            numbers = strike.contest(game, me.id, target.id, means, aimed, ruleset)
        else:
            numbers = strike.face_to_face(me, target, means, aimed, ruleset)
        found, system = (
            odds.field_strike(numbers, stats.damage(me, means, ruleset), target),
            "поле боя",
        )
    else:
        edge, _ = attack.edge(game, Attack(me.id, target.id, advantage=advantage), ruleset)
        found = odds.skirmish_attack(me, target, means, edge, ruleset)
        system = "2д6 с преимуществом" if edge else "2д6"
    call.reply.say(f"📊 {me.name} → {target.name} ({system})")
    call.reply.say(f"Попадание: {_chance(call, found.hit, me, target)}")
    if not call.record.hides(me) and not call.record.hides(target):
        call.reply.say(f"Средний урон с учётом промахов: {words.decimal(found.mean_damage)}")
        call.reply.say(f"Смертельный урон: {percent(found.kill)}")


@command(
    "sim",
    "симуляция",
    about="Проиграть бой много раз и оценить риск",
    example="/sim 3 гоблина\n/sim орк, 2 волка на поле\n/sim — идущий бой",
    section=Section.ROLLS,
    longest=LONG,
)
def on_sim(call: Call) -> None:
    game = call.game
    if call.record.settings.hidden:
        call.require_gm("Пока числа НПС скрыты, запускать симуляцию")
    if not call.text and game.battle:
        plan = Simulation(game=game, sides=(), on_field=isinstance(game.battle, Battlefield))
    else:
        text, on_field = phrases.flag(call.text, phrases.ON_FIELD)
        fight = encounter.read(call, text, on_field)
        sides = tuple(tuple((r.id, r.slot) for r in side) for side in fight.sides)
        on_field = on_field or any(slot for side in sides for _, slot in side)
        plan = Simulation(
            game=game, sides=sides, on_field=on_field, distance=fight.distance, ambush=fight.ambush
        )
        simulation.begin(plan, call.ruleset, SystemDice())  # any refusal comes now
    call.reply.attachment = plan
