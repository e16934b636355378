-- A campaign has a spreadsheet for each audience: the group's, and the GM's own.
CREATE TABLE links (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    spreadsheet TEXT NOT NULL UNIQUE,
    used_at REAL NOT NULL,
    state TEXT NOT NULL, -- tgbot.store.sheets.LinkState
    audience TEXT NOT NULL DEFAULT 'group',
    PRIMARY KEY (campaign_id, audience)
);
INSERT INTO links (campaign_id, spreadsheet, used_at, state)
SELECT campaign_id, spreadsheet, used_at, state FROM sheet_links;
DROP TABLE sheet_links;
ALTER TABLE links RENAME TO sheet_links;

-- Whoever could once open a spreadsheet may still, and its history keeps what it held. So it never
-- passes from one audience to the other.
ALTER TABLE sheet_owners ADD COLUMN audience TEXT NOT NULL DEFAULT 'group';

CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    spreadsheet TEXT NOT NULL,
    thread_id INTEGER,
    asker INTEGER NOT NULL,
    audience TEXT NOT NULL DEFAULT 'group', -- whose spreadsheet it is about
    private INTEGER NOT NULL DEFAULT 0, -- asked out of the group's sight, and answered there
    UNIQUE (campaign_id, kind, audience, private) ON CONFLICT REPLACE
);
INSERT INTO requests (id, campaign_id, kind, spreadsheet, thread_id, asker)
SELECT id, campaign_id, kind, spreadsheet, thread_id, asker FROM sheet_requests;
DROP TABLE sheet_requests;
ALTER TABLE requests RENAME TO sheet_requests;
