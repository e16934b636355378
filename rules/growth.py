"""A hero's life: creation, experience, picks and retirement."""

from collections.abc import Sequence
from dataclasses import replace

from rules.characters import bestiary
from rules.characters.edits import admit, edit, grant_levels
from rules.effects import powers
from rules.model import gear
from rules.model.campaign import Campaign
from rules.model.character import Ability, Character, Pick, Place, Role, Talent
from rules.model.draft import Draft, Outcome, living
from rules.model.events import Awarded, Equipped, LevelsTaken, Retired, TookUp
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Kit, Ruleset
from rules.russian.text import fold, split_list
from rules.things import inventory


def create(
    campaign: Campaign, name: str, abilities: Sequence[int], owner: int | None, ruleset: Ruleset
) -> Outcome:
    if sorted(abilities) != sorted(ruleset.character.abilities):
        raise Refusal(Why.BAD_ABILITIES, spread=" ".join(map(str, ruleset.character.abilities)))
    campaign, hero_id = campaign.fresh_id()
    values = {a.value: bonus for a, bonus in zip(Ability, abilities, strict=True)}
    fields = {"name": name, "picks": (Pick.TALENT,), "kitless": True, **values}
    campaign, events = admit(campaign, hero_id, fields, ruleset)
    if not owner:
        return campaign, events
    campaign, (taken,) = play_as(campaign, hero_id, owner)
    return campaign, (*events, replace(taken, new=True))


def play_as(campaign: Campaign, hero_id: str, owner: int) -> tuple[Campaign, tuple[TookUp]]:
    """Put this hero in play for the owner, and bench the owner's other living ones."""
    hero = living(_hero(campaign.character(hero_id))).evolve(owner=owner, benched=False)
    others = (c for c in campaign.party if c.owner == owner and c.id != hero_id)
    benched = tuple(other.evolve(benched=True) for other in others)
    for each in (*benched, hero):
        campaign = campaign.put(each)
    return campaign, (TookUp(hero, benched),)


def awaits_kit(hero: Character) -> bool:
    return not hero.is_npc and (hero.kitless or not (hero.belongings or hero.xp))


def equip(campaign: Campaign, hero_id: str, kit: Kit, ruleset: Ruleset) -> Outcome:
    """What finds its place taken by an earlier gift goes into the backpack."""
    draft, hero = Draft(campaign), campaign.character(hero_id)
    if (not hero.kitless or campaign.fighter(hero_id)) and (hero.hands or hero.worn or hero.belt):
        raise Refusal(Why.ALREADY_EQUIPPED, who=hero.name)
    draft.put(hero.evolve(kitless=False))
    for place in Place:
        if items := getattr(kit, place):
            crowded = hero.items(place) and gear.pack(hero.items(place) + items, place, ruleset)[1]
            into = Place.BACKPACK if crowded else place
            draft.take(inventory.receive(draft.campaign, hero_id, items, into, ruleset))
    if kit.coins:
        draft.take(inventory.earn(draft.campaign, hero_id, kit.coins, ruleset))
    return draft.campaign, (Equipped(draft[hero_id]),)


def award(campaign: Campaign, xp: int, ids: Sequence[str], ruleset: Ruleset) -> Outcome:
    """To those named, or with no ids to the party."""
    if not 1 <= xp <= ruleset.growth.max_award:
        raise Refusal(Why.BAD_AWARD, limit=ruleset.growth.max_award)
    named = [living(_hero(bestiary.lookup(campaign, each, ruleset))) for each in dict.fromkeys(ids)]
    if not (heroes := named or campaign.party):
        raise Refusal(Why.NOBODY_TO_AWARD)
    draft = Draft(campaign)
    draft.tell(Awarded(tuple(draft.put(hero.evolve(xp=hero.xp + xp)) for hero in heroes), xp))
    for hero in heroes:
        grant_levels(draft, hero.id, ruleset)
    return draft.outcome


def take_levels_back(campaign: Campaign, hero_id: str, ruleset: Ruleset) -> Outcome:
    """Those that the hero's XP no longer earns, with their health and their pending picks."""
    growth, hero = ruleset.growth, _hero(campaign.character(hero_id))
    if (earned := growth.level_at(hero.xp)) >= hero.level:
        raise Refusal(Why.NO_LEVELS_AHEAD, who=hero.name)
    pending, spent = list(reversed(hero.picks)), 0
    for pick in growth.picks[earned - 1 : hero.level - 1]:
        if pick in pending:
            pending.remove(pick)
        else:
            spent += 1
    loss = min(growth.health_per_level * (hero.level - earned), hero.max_health - 1)
    health = max(hero.health - loss, 1) if hero.alive else 0  # a correction kills nobody
    hero = hero.evolve(
        level=earned, max_health=hero.max_health - loss, health=health, picks=tuple(pending[::-1])
    )
    return campaign.put(hero), (LevelsTaken(hero, loss, spent),)


def at_cap(hero: Character, ability: Ability, ruleset: Ruleset) -> bool:
    cap = ruleset.character.ability_cap
    return cap is not None and hero.bonus(ability) >= cap


def choose(
    campaign: Campaign, hero_id: str, choice: Ability | Talent, ruleset: Ruleset, text: str = ""
) -> Outcome:
    """Spend the oldest pick that allows the choice. `text` names a specialisation or a spell."""
    hero = living(campaign.character(hero_id))
    pick = Pick.ABILITY if isinstance(choice, Ability) else Pick.TALENT
    if pick not in hero.picks:
        raise Refusal(Why.NO_PICK, who=hero.name)
    if isinstance(choice, Ability) and at_cap(hero, choice, ruleset):
        raise Refusal(Why.ABILITY_AT_CAP, limit=ruleset.character.ability_cap)
    value: object
    if choice is Talent.SPECIALISATION:
        known, named = split_list(hero.specialisations), split_list(text)
        if len(named) != 1:
            raise Refusal(Why.ONE_SPECIALISATION)
        if fold(named[0]) in map(fold, known):
            raise Refusal(Why.SPECIALISATION_KNOWN, what=named[0])
        value = ", ".join(known + named)
    else:
        value = getattr(hero, choice) + 1
    picks = list(hero.picks)
    picks.remove(pick)
    draft = Draft(campaign.put(hero.evolve(picks=tuple(picks))))
    draft.take(edit(draft.campaign, hero_id, {choice.value: value}, ruleset))
    if choice is Talent.SPELL_SLOT and text:
        draft.take(powers.learn(draft.campaign, hero_id, text, ruleset))
    return draft.outcome


def retire(campaign: Campaign, hero_id: str, ruleset: Ruleset) -> Outcome:
    hero = living(_hero(campaign.character(hero_id)))
    if hero.level < ruleset.growth.top_level:
        raise Refusal(Why.TOO_EARLY_TO_RETIRE, limit=ruleset.growth.top_level)
    if campaign.fighter(hero_id):
        raise Refusal(Why.BATTLE_IS_ON)
    retired = hero.evolve(role=Role.RETIRED, benched=False)
    return campaign.put(retired), (Retired(retired),)


def _hero(character: Character) -> Character:
    if character.is_npc:
        raise Refusal(Why.NOT_A_HERO, who=character.name)
    return character
