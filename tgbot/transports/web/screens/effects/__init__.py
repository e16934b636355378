"""Conditions and «Справочник»."""
