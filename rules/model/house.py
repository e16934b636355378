"""A campaign's own ruleset: the host's, with its house rules and «Справочник» on top."""

from contextlib import suppress
from functools import lru_cache, reduce
from itertools import cycle, islice
from typing import Any

from pydantic import ValidationError

from rules.model.campaign import Campaign, HouseValue
from rules.model.ruleset import CampaignRuleset, GrowthRules, Ruleset, host_of
from rules.model.value import Value


def in_force(campaign: Campaign, ruleset: Ruleset) -> Ruleset:
    """Equal contents give the same object. `ruleset` is the host's, or any made from it."""
    if not (campaign.house or campaign.definitions or campaign.secret_definitions):
        return host_of(ruleset)
    return _built(
        host_of(ruleset), campaign.house, campaign.definitions, campaign.secret_definitions
    )


def in_the_open(campaign: Campaign, ruleset: Ruleset) -> Ruleset:
    """As if «Справочник» had no secrets."""
    return in_force(campaign.evolve(secret_definitions=()), ruleset)


@lru_cache(maxsize=256)
def _built(
    host: Ruleset,
    house: tuple[tuple[str, HouseValue], ...],
    definitions: tuple[str, ...],
    secret: tuple[str, ...],
) -> Ruleset:
    sections = dict(host.__dict__)
    for key, value in house:
        with suppress(ValidationError):  # the host's own numbers may have changed under it
            sections[key.partition(".")[0]] = changed(host, key, value, sections)
    return CampaignRuleset.model_construct(
        **sections, host=host, own_definitions=definitions, secret_definitions=secret
    )


def changed(
    ruleset: Ruleset, key: str, value: HouseValue, sections: dict[str, Any] | None = None
) -> Value:
    """The key's section with this value in it, or a `ValidationError`."""
    section, *path = key.split(".")
    return _with((sections or ruleset.__dict__)[section], path, value)


def _with(section: Value, path: list[str], value: object) -> Value:
    name, *deeper = path
    changes = {name: _with(getattr(section, name), deeper, value) if deeper else value}
    if isinstance(section, GrowthRules) and name == "thresholds" and isinstance(value, tuple):
        changes["picks"] = tuple(islice(cycle(section.picks), len(value)))
    return section.evolve(**changes)


def value_of(ruleset: Ruleset, key: str) -> object:
    return reduce(getattr, key.split("."), ruleset)
