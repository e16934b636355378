-- A spreadsheet belongs to one campaign.
CREATE TABLE sheet_links (
    campaign_id INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    spreadsheet TEXT NOT NULL UNIQUE,
    used_at REAL NOT NULL,
    state TEXT NOT NULL -- tgbot.store.sheets.LinkState
);

-- /sheet and /sync, until they are answered: a command cannot wait for Google.
CREATE TABLE sheet_requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    spreadsheet TEXT NOT NULL,
    thread_id INTEGER,
    UNIQUE (campaign_id, kind) ON CONFLICT REPLACE
);

-- What each .xlsx file that was given out held, under the stamp that the file carries.
CREATE TABLE workbooks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    stamp TEXT NOT NULL,
    state TEXT NOT NULL, -- tgbot.store.sheets.FileState
    UNIQUE (campaign_id, stamp) ON CONFLICT REPLACE
);
