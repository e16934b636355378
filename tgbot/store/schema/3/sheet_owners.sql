-- Format 1 kept no trace of a spreadsheet that was unlinked, but that spreadsheet holds its heroes'
-- IDs. So those stand for it.
INSERT OR IGNORE INTO sheet_owners (spreadsheet, campaign_id)
SELECT json_extract(hero.value, '$.id'), campaigns.id
FROM campaigns, json_each(state, '$.game.characters') AS hero
WHERE coalesce(json_extract(hero.value, '$.role'), 'hero') != 'npc'
ORDER BY campaigns.id DESC;
