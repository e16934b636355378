-- An entry as it reads while NPCs' numbers are hidden. NULL: it reads the same.
ALTER TABLE journal ADD COLUMN veiled_line TEXT;
ALTER TABLE journal ADD COLUMN veiled_text TEXT;

-- Earlier entries have one wording, so only those that touched nobody but heroes stay readable.
CREATE TEMP TABLE heroes AS
SELECT campaigns.id AS campaign_id, 'characters/' || json_extract(hero.value, '$.id') || '/' AS path
FROM campaigns, json_each(campaigns.state, '$.game.characters') AS hero
WHERE json_extract(hero.value, '$.role') IS NULL;
CREATE INDEX temp.heroes_campaign ON heroes (campaign_id);

UPDATE journal SET veiled_text = '', veiled_line = substr(line, 1, instr(line || ' ', ' ') - 1)
WHERE changes IS NULL OR kind = 'sheet' OR EXISTS (
    SELECT 1 FROM json_each(journal.changes) AS touched
    WHERE touched.key = 'battle' OR touched.key LIKE 'creatures/%' OR (
        touched.key LIKE 'characters/%' AND NOT EXISTS (
            SELECT 1 FROM heroes
            WHERE heroes.campaign_id = journal.campaign_id AND instr(touched.key || '/', heroes.path) = 1
        )
    )
);
DROP TABLE heroes;
