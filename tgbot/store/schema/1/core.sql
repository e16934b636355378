-- Times are Unix seconds.

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL UNIQUE,
    state TEXT NOT NULL, -- tgbot.campaign.record.Record
    due_at REAL -- when the clock next has work here
);
CREATE INDEX campaigns_due ON campaigns (due_at);

-- Ids only grow, so the latest is also the campaign's revision.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    author TEXT NOT NULL,
    line TEXT NOT NULL,
    text TEXT NOT NULL,
    changes TEXT, -- tgbot.campaign.diff.Changes
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX journal_campaign ON journal (campaign_id, id);

CREATE TABLE keyboards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    buttons TEXT NOT NULL, -- a list of tgbot.messages.reply.Button
    used TEXT NOT NULL DEFAULT '[]'
);

CREATE TABLE saved_rolls (
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    formula TEXT NOT NULL,
    PRIMARY KEY (user_id, name)
) WITHOUT ROWID;

-- Updates that have had their effect.
CREATE TABLE updates (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL
);

-- Updates that were confirmed to Telegram before their turn came.
CREATE TABLE inbox (
    position INTEGER PRIMARY KEY,
    update_id INTEGER NOT NULL UNIQUE,
    arrival TEXT NOT NULL -- tgbot.transports.telegram.arrivals.Arrival
);

-- Groups that became supergroups.
CREATE TABLE moved_chats (
    old INTEGER PRIMARY KEY,
    new INTEGER NOT NULL
);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL,
    message TEXT NOT NULL -- tgbot.messages.envelopes.Outgoing
);
CREATE INDEX outbox_chat ON outbox (chat_id, id);
