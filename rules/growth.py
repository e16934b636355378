"""A hero's life: creation, experience, picks and retirement."""

from collections.abc import Sequence

from rules.characters import bestiary
from rules.characters.edits import admit, edit, grant_levels
from rules.effects import powers
from rules.model import gear
from rules.model.character import Ability, Character, Pick, Place, Role, Talent
from rules.model.draft import Draft, living
from rules.model.events import Awarded, Equipped, LevelsTaken, Retired, TookUp
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Kit, Ruleset
from rules.russian.text import fold, split_list
from rules.things import inventory


def create(draft: Draft, name: str, abilities: Sequence[int], owner: int | None) -> None:
    if sorted(abilities) != sorted(spread := draft.ruleset.character.abilities):
        raise Refusal(Why.BAD_ABILITIES, spread=" ".join(map(str, spread)))
    values = {a.value: bonus for a, bonus in zip(Ability, abilities, strict=True)}
    fields = {"name": name, "picks": (Pick.TALENT,), "kitless": True, **values}
    admit(draft, hero_id := draft.fresh_id(), fields)
    if owner:
        play_as(draft, hero_id, owner, new=True)


def play_as(draft: Draft, hero_id: str, owner: int, new: bool = False) -> None:
    """Put this hero in play for the owner, and bench the owner's other living ones."""
    hero = draft.put(living(_hero(draft[hero_id])).evolve(owner=owner, benched=False))
    others = (c for c in draft.campaign.party if c.owner == owner and c.id != hero_id)
    draft.tell(TookUp(hero, tuple(draft.change(each.id, benched=True) for each in others), new))


def awaits_kit(hero: Character) -> bool:
    return not hero.is_npc and (hero.kitless or not (hero.belongings or hero.xp))


def equip(draft: Draft, hero: Character, kit: Kit) -> None:
    """What finds its place taken by an earlier gift goes into the backpack."""
    armed = hero.hands or hero.worn or hero.belt
    if armed and (not hero.kitless or draft.campaign.fighter(hero.id)):
        raise Refusal(Why.ALREADY_EQUIPPED, who=hero.name)
    for place in Place:
        if items := getattr(kit, place):
            held = hero.items(place)
            crowded = held and gear.pack(held + items, place, draft.ruleset)[1]
            inventory.stow(draft, hero.id, items, Place.BACKPACK if crowded else place)
    if kit.coins:
        draft.untold(inventory.earn, hero.id, kit.coins)
    draft.tell(Equipped(draft.change(hero.id, kitless=False)))


def award(draft: Draft, xp: int, ids: Sequence[str]) -> None:
    """To those named, or with no ids to the party."""
    if not 1 <= xp <= draft.ruleset.growth.max_award:
        raise Refusal(Why.BAD_AWARD, limit=draft.ruleset.growth.max_award)
    named = (bestiary.lookup(draft.campaign, each, draft.ruleset) for each in dict.fromkeys(ids))
    if not (heroes := [living(_hero(each)) for each in named] or draft.campaign.party):
        raise Refusal(Why.NOBODY_TO_AWARD)
    draft.tell(Awarded(tuple(draft.put(hero.evolve(xp=hero.xp + xp)) for hero in heroes), xp))
    for hero in heroes:
        grant_levels(draft, hero.id)


def take_levels_back(draft: Draft, hero_id: str) -> None:
    """Those that the hero's XP no longer earns, with their health and their pending picks."""
    growth, hero = draft.ruleset.growth, _hero(draft[hero_id])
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
    draft.tell(LevelsTaken(draft.put(hero), loss, spent))


def at_cap(hero: Character, ability: Ability, ruleset: Ruleset) -> bool:
    cap = ruleset.character.ability_cap
    return cap is not None and hero.bonus(ability) >= cap


def choose(draft: Draft, hero_id: str, choice: Ability | Talent, text: str = "") -> None:
    """Spend the oldest pick that allows the choice. `text` names a specialisation or a spell."""
    hero = living(draft[hero_id])
    pick = Pick.ABILITY if isinstance(choice, Ability) else Pick.TALENT
    if pick not in hero.picks:
        raise Refusal(Why.NO_PICK, who=hero.name)
    if isinstance(choice, Ability) and at_cap(hero, choice, draft.ruleset):
        raise Refusal(Why.ABILITY_AT_CAP, limit=draft.ruleset.character.ability_cap)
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
    draft.change(hero_id, picks=tuple(picks))
    edit(draft, hero_id, {choice.value: value})
    if choice is Talent.SPELL_SLOT and text:
        powers.learn(draft, hero_id, text)


def retire(draft: Draft, hero_id: str) -> None:
    hero = living(_hero(draft[hero_id]))
    if hero.level < draft.ruleset.growth.top_level:
        raise Refusal(Why.TOO_EARLY_TO_RETIRE, limit=draft.ruleset.growth.top_level)
    if draft.campaign.fighter(hero_id):
        raise Refusal(Why.BATTLE_IS_ON)
    draft.tell(Retired(draft.change(hero_id, role=Role.RETIRED, benched=False)))


def _hero(character: Character) -> Character:
    if character.is_npc:
        raise Refusal(Why.NOT_A_HERO, who=character.name)
    return character
