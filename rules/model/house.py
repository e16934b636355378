"""A campaign's own ruleset: the host's, with its house rules and «Справочник» on top."""

from contextlib import suppress
from functools import lru_cache, reduce
from itertools import cycle, islice
from typing import TypeVar

from pydantic import ValidationError

from rules.model.campaign import Campaign, HouseValue
from rules.model.ruleset import CampaignRuleset, GrowthRules, Ruleset, host_of
from rules.model.value import Value

V = TypeVar("V", bound=Value)


def in_force(campaign: Campaign, ruleset: Ruleset) -> Ruleset:
    """Equal contents give the same object. `ruleset` is the host's, or any made from it."""
    own = campaign.house, campaign.definitions, campaign.secret_definitions
    return _built(host_of(ruleset), *own) if any(own) else host_of(ruleset)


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
    ruled = host
    for key, value in house:
        with suppress(ValidationError):  # the host's own numbers may have changed under it
            ruled = changed(ruled, key, value)
    return CampaignRuleset.model_construct(
        **ruled.__dict__, host=host, own_definitions=definitions, secret_definitions=secret
    )


def changed(section: V, key: str, value: HouseValue) -> V:
    """A ruleset or a part of one with this value in it, or a `ValidationError`."""
    name, _, deeper = key.partition(".")
    changes = {name: changed(getattr(section, name), deeper, value) if deeper else value}
    if isinstance(section, GrowthRules) and name == "thresholds" and isinstance(value, tuple):
        changes["picks"] = tuple(islice(cycle(section.picks), len(value)))
    return section.evolve(**changes)


def value_of(ruleset: Ruleset, key: str) -> object:
    return reduce(getattr, key.split("."), ruleset)
