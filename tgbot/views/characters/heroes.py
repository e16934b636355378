"""Reports about characters: their cards and things, their next steps, and their rest."""

from rules.effects import powers
from rules.model import actions as do
from rules.model import gear
from rules.model.character import Character, ShieldHabit
from rules.model.ruleset import Ruleset
from rules.model.tags import ItemKind
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Seen, Veiled
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.views import buttons, cards, narration, words
from tgbot.views.cards import health, health_told
from tgbot.views.characters import growth
from tgbot.views.effects import conditions
from tgbot.views.things import menus as things

HABITS = {
    ShieldHabit.ASK: "спрашивать",
    ShieldHabit.LETHAL: "только от смерти",
    ShieldHabit.NEVER: "никогда",
}


def word(reply: Reply, report: rp.HeroReport, seen: Seen, ruleset: Ruleset) -> None:
    match report:
        case rp.Card(who):
            reply.say(*cards.card(who, seen, ruleset))
            if not who.is_npc:
                _offer_card(reply, who, ruleset)
        case rp.PartyListed():
            reply.say(*(cards.party_line(hero, seen, ruleset) for hero in seen.game.roster))
            reply.say(*map(_ally_line, seen.game.allies))
            controls = [Control(f"📜 {c.name}", ask.ShowCharacter(c.id)) for c in seen.game.party]
            buttons.offer_list(reply, controls, per_row=3)
        case rp.ThingsListed(who):
            things.inventory(reply, who, ruleset)
        case rp.CounterShown():
            reply.say(_figure(report))
        case rp.Ground(bodies):
            things.ground(reply, seen.game, bodies)
        case rp.ShieldHabitKept(who):
            reply.say(shield_habit(who))
        case rp.NextSteps(who):
            growth.next_steps(reply, who, ruleset)
        case rp.PicksAwaited(heroes):
            growth.picks_awaited(reply, heroes, ruleset)
        case rp.Rested(full, slept):
            reply.say("🏕 Сутки в безопасном месте." if full else "🌙 Проходит ночь.")
            told = list(filter(None, map(narration.sleep, slept)))
            reply.say(*(told or ["Здоровья ни у кого не прибавилось."]))
        case rp.Sheltered(until, named):
            _shelter(reply, words.moment(until, seen) if until else None, named)
        case rp.TimePassed(nights, sheltered, gains, rations):
            count = f", {words.plural(nights, 'ночь', 'ночи', 'ночей')}" if nights > 1 else ""
            title = "🏕 Сутки в безопасном месте" if sheltered else f"🌙 Ночной отдых{count}"
            healed = ", ".join(f"{who.name} +{gain} ({health(who)})" for who, gain in gains)
            reply.say(f"{title}: {healed or 'без лечения'}.")
            if rations:
                eaters = (who.name + (f" ×{count}" if count > 1 else "") for who, count in rations)
                reply.say(f"🍲 На ужин уходит паёк: {', '.join(eaters)}.")


def shield_habits(reply: Reply, who: Character) -> None:
    reply.say(shield_habit(who))
    reply.offer(
        Control(way.capitalize(), do.SetShieldHabit(who.id, h)) for h, way in HABITS.items()
    )


def shield_habit(who: Character) -> str:
    return f"🛡 {who.name}, жертвовать щитом: {HABITS[who.shield_habit]}."


def _figure(figure: rp.CounterShown) -> str:
    who, of_health = figure.who, figure.field == "health"
    if figure.unchanged:
        return f"{who.name}: без изменений{f', {health_told(who)}' if of_health else ''}."
    if of_health:
        return f"❤️ {who.name}: {health(who)}"
    unknown = isinstance(who, Veiled) and who.alive
    return f"💰 {who.name}: {'числа НПС скрыты.' if unknown else words.coins(who.coins)}"


def _shelter(reply: Reply, until: str | None, named: tuple[Character, ...]) -> None:
    who, many = words.names(named) or "Партия", len(named) > 1
    if not until:
        reply.say(f"🏕 {who} {'покидают' if many else 'покидает'} безопасное место.")
        return
    outcome = "здоровье будет полным" if named else "все поправятся"
    reply.say(f"🏕 {who} в безопасном месте. Если не будет боя, {until} {outcome}.")
    rest = do.FullRest(tuple(each.id for each in named), night=True)
    reply.offer([Control("⏩ Сутки прошли", rest, seen=("safe_since", "safe_for"))])


def _offer_card(reply: Reply, hero: Character, ruleset: Ruleset) -> None:
    if not hero.alive:
        reply.offer([buttons.NEW_HERO])
        return
    reply.offer((Control(f"🎲 {n}", do.Check(hero.id, a)) for a, n in words.ABILITIES.items()), 3)
    more = [Control("🎒 Вещи", ask.ShowCharacter(hero.id, "things"))]
    if hero.picks:
        more.append(Control("⭐ Улучшение", menus.Picks(hero.id)))
    if any(map(powers.works_off_field, powers.known(hero, ruleset))):
        more.append(Control("✨ Заклинание", ask.ShowMoves(hero.id, "cast")))
    if powers.empty_slots(hero):
        more.append(growth.learn(hero))
    if hero.health < hero.max_health and gear.of_kind(hero.belongings, ItemKind.MEDICINE, ruleset):
        more.append(Control("💊 Лекарство", do.GiveMedicine(hero.id, hero.id)))
    reply.offer(more)


def allied(who: Character) -> str:
    if who.ally:
        return f"🤝 {who.name} идёт с партией: вступает в её бои и лечится по ночам."
    return f"👋 {who.name} больше не идёт с партией."


def allies(reply: Reply, seen: Seen) -> None:
    if not (company := seen.game.allies):
        reply.say("🤝 Союзников нет. Мастер зовёт в партию НПС или зверя: /ally волк как Клык")
        return
    reply.say(*map(_ally_line, company))
    for ally in company:
        card = Control(f"📜 {ally.name}", ask.ShowCharacter(ally.id))
        reply.offer([card, Control("👋 Отпустить (мастер)", do.Dismiss(ally.id))])


def _ally_line(ally: Character) -> str:
    return " · ".join([f"🤝 {ally.name} (союзник): ❤️ {health(ally)}", *conditions.brief(ally)])
