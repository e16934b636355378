"""Answering what changes nothing."""

from collections.abc import Iterator

from rules import play, rolls
from rules.battle import system
from rules.forecast import odds
from rules.model.battle import Skirmish
from rules.model.definitions import named
from rules.model.draft import battle_of
from rules.things import piles
from tgbot import actions as ask
from tgbot.campaign import calendar, menus
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.reports import Fact
from tgbot.campaign.seen import Audience
from tgbot.game import permissions, preparing
from tgbot.game.battle import menu, turns
from tgbot.game.request import Request
from tgbot.store import journal


def look(request: Request, action: ask.LookAction) -> Iterator[Fact]:
    game, ruleset = request.game, request.ruleset
    match action:
        case ask.ShowCharacter(who, "card"):
            yield rp.Card(request.character(who))
        case ask.ShowCharacter(who, "things"):
            yield rp.ThingsListed(request.character(who))
        case ask.ShowCharacter(who, field):
            yield rp.CounterShown(request.character(who), field)
        case ask.Show():
            yield _part(request, action)
        case ask.ShowConditions(who):
            yield rp.ConditionsListed(tuple(map(request.character, who)) or game.present)
        case ask.ShowEntry(name):
            yield rp.EntryShown(entry) if (entry := named(name, ruleset)) else rp.Withheld()
        case ask.ShowShop(buyer):
            yield rp.ShopListed(request.character(buyer) if buyer else None)
        case ask.ShowTurn(fighter):
            yield from _turn(request, fighter)
        case ask.ShowMoves():
            yield menu.part(request.record, action, ruleset)
        case ask.ListSecrets():
            yield rp.SecretsListed(tuple(preparing.still_secret(game, ruleset)))
        case ask.ShowJournal(count):
            whole = request.seat.audience is Audience.GM
            entries = journal.latest(request.db, request.campaign_id, count or -1, backstage=whole)
            yield rp.JournalListed(tuple(entries), whole=count is None)
        case ask.WeighChecks(checks):
            chances = ((c, odds.danger(rolls.trying(game, c, ruleset), ruleset)) for c in checks)
            yield rp.DangerChances(request.character(checks[0].by), tuple(chances))
        case ask.WeighOpposed(roll):
            both = roll.actor, roll.defender
            first, second = (rolls.trying(game, check, ruleset) for check in both)
            sides = tuple((request.character(check.by), check) for check in both)
            yield rp.OpposedChance(sides, odds.opposed(first, second, ruleset))
        case ask.WeighAttack(attack, on_field):
            target = request.character(attack.target or attack.by)
            found = odds.of_attack(game, attack, target, on_field, ruleset)
            yield rp.AttackChances(request.character(attack.by), target, found)
        case ask.Simulate(fight):
            if fight:
                play.check(game.evolve(battle=None), fight, ruleset)
            else:
                battle_of(game)
            yield rp.SimulationBegun(game, fight)


def open_menu(request: Request, opened: menus.Menu) -> Iterator[Fact]:
    game, seat = request.game, request.seat
    match opened:
        case menus.Foes() if game.battle:
            yield _part(request, ask.Show("scene"))
            return
        case menus.Foes():
            permissions.require_gm(request, Denial.GM_BATTLE)
            if not game.party:
                raise Denied(Denial.NO_HEROES)
        case menus.Reinforcements():
            battle_of(game)
        case _:
            pass
    hero, served = seat.hero(game), request.app_link is not None
    standing = seat.is_gm, seat.private, hero.id if hero else None, bool(seat.awaited(game))
    yield rp.MenuOpened(opened, seat.person, *standing, served)


def _part(request: Request, action: ask.Show) -> Fact:
    game = request.game
    match action.part:
        case "party":
            if not game.roster:
                raise Denied(Denial.NO_HEROES)
            return rp.PartyListed()
        case "ground":
            return rp.Ground(tuple(piles.lootable(game, request.ruleset)))
        case "owed":
            return rp.OwedListed()
        case "allies":
            return rp.AlliesListed()
        case "gms":
            return rp.GmsListed(changed=False)
        case "settings":
            return rp.SettingsListed(calendar.night_after(request.now, request.record))
        case "scene":
            battle_of(game)
            return turns.turn(game, request.ruleset, whole=True)


def _turn(request: Request, fighter_id: str | None) -> Iterator[Fact]:
    game, battle = request.game, battle_of(request.game)
    me = fighter_id or next((fighter.id for fighter in request.seat.awaited(game)), None)
    if me and me in system.awaited(game) and not game.question:
        yield rp.MovesListed(menu.moves(game, me, request.ruleset))
    else:
        yield turns.turn(game, request.ruleset, whole=isinstance(battle, Skirmish))
    if request.seat.is_gm:
        yield rp.GmTools(besides=me)
