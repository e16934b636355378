-- How far a person has got with saying their moves in words.
CREATE TABLE speech (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    lessons INTEGER NOT NULL DEFAULT 0, -- prompts that said a reply is enough
    offered TEXT NOT NULL DEFAULT '', -- the last turn in which their talk got buttons
    PRIMARY KEY (campaign_id, user_id)
) WITHOUT ROWID;
