-- People who are known to have left a group. It decides when Telegram will not look them up.
CREATE TABLE departures (
    chat_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;

-- Work that was begun and never ended, because the process died.
CREATE TABLE attempts (
    subject TEXT PRIMARY KEY,
    made INTEGER NOT NULL,
    at REAL NOT NULL
) WITHOUT ROWID;

-- What anonymous administrators wrote, until one of them owns up to it.
CREATE TABLE unsigned (
    update_id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    arrival TEXT NOT NULL -- tgbot.transports.telegram.arrivals.Arrival
);

-- What a message shows, if it is only a view. Empty for the result of an action.
ALTER TABLE outbox ADD COLUMN view TEXT NOT NULL DEFAULT '';

-- Format 1 let the anonymous administrators of all groups, who arrive as one user, save rolls.
DELETE FROM saved_rolls WHERE user_id = 1087968824;
UPDATE inbox
SET arrival = json_set(arrival, '$.incoming.sender.id', json_extract(arrival, '$.incoming.chat_id'))
WHERE json_extract(arrival, '$.incoming.sender.id') = 1087968824;

-- Its kept secrets do not name their campaign: take the one that their addressee ran last.
UPDATE outbox SET message = json_set(message, '$.secret', json_object('campaign_id', coalesce((
    SELECT campaigns.id FROM campaigns, json_each(campaigns.state, '$.gms') AS gm
    WHERE gm.value = json_extract(message, '$.chat_id')
    ORDER BY (SELECT max(id) FROM journal WHERE campaign_id = campaigns.id) DESC
), 0)))
WHERE json_extract(message, '$.keep');
