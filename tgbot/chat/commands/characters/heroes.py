"""Making heroes, choosing whom to play, and their growth."""

import re

from rules.model import actions as do
from rules.model.character import Character, Pick, Talent
from rules.russian.text import clip, split_list
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import amounts, heroes, leftovers, lookup, phrases
from tgbot.chat.registry import Takes, command
from tgbot.views import buttons, manual
from tgbot.views.characters import growth
from tgbot.views.characters.growth import SPELL_EXAMPLE
from tgbot.views.mistakes import characters as says


@command(manual.NEW, takes=Takes.TITLE)
def on_new(call: Call) -> None:
    call.do(heroes.new(call, call.text))


@command(manual.KIT, acts=True)
def on_kit(call: Call) -> None:
    hero, kits = call.actor, call.ruleset.kits
    if not call.text:
        call.do(menus.Kits(hero.id))
        return
    name = lookup.choose(call, call.text, list(kits), says.NO_SUCH_KIT)
    call.do(do.Equip(hero.id, name))


def _switch(call: Call, options: list[Character], nobody: str) -> Character:
    """The hero named, or else picked."""
    if call.text:
        return lookup.character(call, call.text, [hero.id for hero in options])
    if not options:
        raise Mistake(nobody, [buttons.NEW_HERO])
    names = {hero.id: hero.name for hero in options}
    return call.game.character(call.ask("?hero", says.WHOM_TO_PLAY, names))


@command(manual.USE)
def on_use(call: Call) -> None:
    me, text = call.own_hero, call.text
    if me and text and not lookup.quality(call, text) and lookup.carries(me, text):
        raise Mistake(says.USE_IS_FOR_HEROES)
    own = [c for c in call.game.roster if c.owner == call.user and c.alive and not c.is_npc]
    hero = _switch(call, own, says.NO_LIVING_HEROES)
    if hero.owner != call.user:
        raise Mistake(says.NOT_YOUR_HERO.format(hero.name))
    _play(call, hero)


@command(manual.CLAIM)
def on_claim(call: Call) -> None:
    free = [c for c in call.game.party if not c.owner]
    _play(call, _switch(call, free, says.NOBODY_TO_CLAIM))


def _play(call: Call, hero: Character) -> None:
    incoming = call.incoming
    player = incoming.reply_to if call.is_gm and incoming.reply_to else incoming.sender
    call.do(ask.Introduce(player), do.PlayAs(hero.id, player.id))


@command(manual.XP, gm=True)
def on_xp(call: Call) -> None:
    text = re.sub(r"(?i)\bза\s+(?=(?-i:[А-ЯЁA-Z@]))", "", call.text)
    amount = amounts.read(call, text, amounts.XP)
    if amount.number is None or amount.sign == 0:
        options = {str(n): each.label for n, each in enumerate(buttons.awards(call.ruleset), 1)}
        xp = int(call.ask("?xp", call.with_example(says.HOW_MUCH_XP), options))
    else:
        xp = amount.number * (amount.sign or 1)
    award = do.Award(xp, tuple(hero.id for hero in amount.who))
    call.do(*leftovers.caption(call, amount.reason), award)
    if not amount.who and call.replied_hero and len(call.game.party) > 1:
        call.warn(says.XP_GOES_TO_ALL)


@command(manual.LEVELUP, acts=True, takes=Takes.TITLE)
def on_levelup(call: Call) -> None:
    hero = call.actor
    word, _, text = call.text.removeprefix("+1").strip().partition(" ")
    talents = {
        Talent.ATTACK: r"атак[аиу]|attack",
        Talent.SPELL_SLOT: r"слот\w*|заклинани\w+",
        Talent.SPECIALISATION: r"спец\w*:?",
    }
    choice = phrases.ability(word) or next(
        (talent for talent, pattern in talents.items() if phrases.is_word(pattern, word)), None
    )
    if not choice or not hero.picks:
        if word and hero.picks:
            call.reply.say(says.NO_SUCH_PICK)
        call.do(menus.Picks(hero.id))
        return
    text = "" if phrases.is_word(r"заклинани\w+|\+1|", text) else text.strip()
    if choice is Talent.SPECIALISATION and not text and Pick.TALENT in hero.picks:
        call.prompt(growth.pick(hero.id, choice))
        return
    if text and choice not in (Talent.SPECIALISATION, Talent.SPELL_SLOT):
        call.usage(says.ONE_PICK.format(clip(text, 60)))
    leftovers.new_names(call, split_list(text), numbers=False)
    call.do(do.Choose(hero.id, choice, text))


@command(manual.LEARN, acts=True, takes=Takes.NAMES)
def on_learn(call: Call) -> None:
    hero = call.actor
    if not split_list(call.text):
        call.change.check(do.Learn(hero.id, SPELL_EXAMPLE))
        call.prompt(growth.learn(hero))
        return
    leftovers.new_names(call, split_list(call.text), numbers=False)
    call.do(do.Learn(hero.id, call.text))


@command(manual.RETIRE, acts=True)
def on_retire(call: Call) -> None:
    call.do(do.Retire(lookup.one(call).id))
    call.reply.offer([buttons.NEW_HERO])
