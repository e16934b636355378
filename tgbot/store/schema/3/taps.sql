-- Taps in the Mini App that have had their effect.
CREATE TABLE taps (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    id TEXT NOT NULL,
    at REAL NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (campaign_id, user_id, id)
);
CREATE INDEX taps_at ON taps (at);
