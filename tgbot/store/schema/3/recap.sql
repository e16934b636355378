-- How far each person has read the recap. While they go on reading, it begins after `since`.
CREATE TABLE recap_marks (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    since INTEGER NOT NULL, -- ids of the journal
    until INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (campaign_id, user_id) ON CONFLICT REPLACE
) WITHOUT ROWID;

-- Entries of format 1 know only their author's name.
UPDATE journal SET user_id = coalesce((
    SELECT CAST(person.key AS INTEGER)
    FROM campaigns, json_each(campaigns.state, '$.people') AS person
    WHERE campaigns.id = journal.campaign_id AND person.value = journal.author
), 0)
WHERE user_id IS NULL;
