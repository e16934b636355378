"""Conditions, «Справочник», house rules, traps and treasure in words."""
