-- The GM's notebook. It stays out of the campaign's document, which every command reads.
CREATE TABLE pages (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key TEXT NOT NULL, -- the folded title
    title TEXT NOT NULL,
    level INTEGER NOT NULL,
    picture TEXT NOT NULL,
    position REAL NOT NULL,
    quotations TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (campaign_id, key) ON CONFLICT REPLACE
);

-- That a page was shown, one of its lines used, or one of its rows drawn.
CREATE TABLE page_marks (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key TEXT NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (campaign_id, key, mark) ON CONFLICT IGNORE
) WITHOUT ROWID;

CREATE TABLE page_pictures (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    digest TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (campaign_id, digest) ON CONFLICT REPLACE
);
