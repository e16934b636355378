-- Asked for out of the group's sight. Until now, nothing else was kept from the group.
ALTER TABLE journal ADD COLUMN out_of_sight INTEGER NOT NULL DEFAULT 0;
UPDATE journal SET out_of_sight = backstage;
