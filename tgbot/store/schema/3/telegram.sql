-- When a person last gave a command in a group. It vouches for a GM whom Telegram will not look up.
CREATE TABLE sightings (
    chat_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;

-- Messages that were refused a moment ago, which their authors may still correct by editing.
CREATE TABLE refused (
    chat_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    at REAL NOT NULL,
    checksum INTEGER NOT NULL, -- of the text
    PRIMARY KEY (chat_id, message_id)
) WITHOUT ROWID;

-- Who has owned up to writing as a channel in a group.
CREATE TABLE channel_writers (
    chat_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    at REAL NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (chat_id, channel_id)
) WITHOUT ROWID;

CREATE TABLE chat_marks (
    chat_id INTEGER NOT NULL,
    mark TEXT NOT NULL, -- tgbot.store.chat_marks.Mark
    PRIMARY KEY (chat_id, mark)
) WITHOUT ROWID;

-- Who has been given the GM's menu of commands in a chat. Telegram keeps it until it is taken away.
CREATE TABLE gm_menus (
    chat_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    checksum INTEGER NOT NULL, -- of the menu
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;

UPDATE campaigns SET state = json_set(state, '$.gms_left', json((
    SELECT json_group_array(user_id) FROM departures JOIN json_each(state, '$.gms') ON value = user_id
    WHERE departures.chat_id = campaigns.chat_id
)))
WHERE chat_id IN (SELECT chat_id FROM departures);
