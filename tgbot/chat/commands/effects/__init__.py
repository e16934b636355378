"""Commands about conditions, «Справочник», house rules, traps, treasure and allies."""
