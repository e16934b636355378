def test_the_log_tells_who_changed_what(party):
    party.play("Аня: /coins +5\nМастер: /undo")
    party.edit_in_sheet("Мира", coins=2)
    log = party.play(":wait 24h\nБоря: /log")
    for told in ("Аня: /coins +5 (отменено)", "таблица\n✏️ Мира: монеты 0 → 2", "Торин +1"):
        assert told in log
