-- Who acted, and whether it was done in private and kept from the group.
ALTER TABLE journal ADD COLUMN user_id INTEGER;
ALTER TABLE journal ADD COLUMN backstage INTEGER NOT NULL DEFAULT 0;
-- What a recap says of it. NULL: its whole text.
ALTER TABLE journal ADD COLUMN gist TEXT;

-- A private chat may show the buttons of several campaigns. NULL: the chat's own.
ALTER TABLE keyboards ADD COLUMN campaign_id INTEGER;

-- The campaigns that a person can play from a private chat, and the one that they picked.
CREATE TABLE seats (
    user_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    chosen INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, campaign_id)
) WITHOUT ROWID;
CREATE INDEX seats_campaign ON seats (campaign_id);
INSERT INTO seats (user_id, campaign_id)
SELECT CAST(person.key AS INTEGER), campaigns.id
FROM campaigns, json_each(campaigns.state, '$.people') AS person;

-- Our messages that a tap may edit, or an /undo reply to. Telegram lets no bot read them back.
CREATE TABLE sent (
    chat_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    at REAL NOT NULL,
    cause INTEGER, -- the typed message that it answers
    perishable INTEGER NOT NULL, -- it has buttons that can go stale
    shown TEXT NOT NULL, -- tgbot.store.sent.Shown
    PRIMARY KEY (chat_id, message_id)
) WITHOUT ROWID;
CREATE INDEX sent_perishable ON sent (chat_id, message_id) WHERE perishable;
