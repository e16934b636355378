-- Whose each spreadsheet is, linked or not. All are shared with one service account, so a link
-- alone proves nothing.
CREATE TABLE sheet_owners (
    spreadsheet TEXT PRIMARY KEY,
    campaign_id INTEGER REFERENCES campaigns ON DELETE SET NULL,
    last_gms TEXT NOT NULL DEFAULT '[]' -- once the campaign is deleted
) WITHOUT ROWID;
CREATE INDEX sheet_owners_campaign ON sheet_owners (campaign_id);
INSERT INTO sheet_owners (spreadsheet, campaign_id) SELECT spreadsheet, campaign_id FROM sheet_links;

CREATE TRIGGER sheet_owners_outlive BEFORE DELETE ON campaigns BEGIN
    UPDATE sheet_owners SET last_gms = json_extract(OLD.state, '$.gms') WHERE campaign_id = OLD.id;
END;

-- The title of a tab that someone is to add to another campaign's spreadsheet, to show that they can.
CREATE TABLE sheet_codes (
    campaign_id INTEGER PRIMARY KEY ON CONFLICT REPLACE REFERENCES campaigns ON DELETE CASCADE,
    spreadsheet TEXT NOT NULL,
    code TEXT NOT NULL
);

ALTER TABLE sheet_requests ADD COLUMN asker INTEGER NOT NULL DEFAULT 0;
