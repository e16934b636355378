-- A party that was found and shown, until the GM answers. A newer one takes its place.
CREATE TABLE import_offers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL UNIQUE ON CONFLICT REPLACE REFERENCES campaigns ON DELETE CASCADE,
    state TEXT NOT NULL -- tgbot.campaign.imports.Offer
);

-- The journal's last entry before each hero's latest import. Play is what follows the import.
CREATE TABLE imported_heroes (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    hero_id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (campaign_id, hero_id) ON CONFLICT REPLACE
);
