-- Cards show the battlefield's numbers only to a group that has fought there.
UPDATE campaigns SET state = json_set(state, '$.calendar.field_used', json('true'))
WHERE json_extract(state, '$.game.battle.system') = 'battlefield' OR EXISTS (
    SELECT 1 FROM journal WHERE campaign_id = campaigns.id AND instr(changes, '"battlefield"')
);
