"""The one path of a request: seat, action, permission, rules, transaction, and what is seen."""
