-- The fixture was stored at rest. This puts it in the state of a 0.1.0 whose machine died in the middle of its work.
UPDATE version SET rerun_times = 1, definition = definition || '{"rerun": {"times": 1}}' WHERE id IN (2, 4);
UPDATE worker SET lease_until = now() - interval '1 hour', ended_at = NULL, draining = false WHERE id = 6;

-- `load` of 03-04 is running on that worker.
UPDATE instance SET state = 'running', ended_at = NULL WHERE id = 19;
UPDATE attempt SET worker_id = 6, ended_at = NULL, exit_code = NULL, log_removed = false WHERE instance_id = 19;
DELETE FROM instance_event WHERE instance_id = 19 AND state = 'succeeded';

-- `report` of 03-04 has failed once, and is to be rerun at 12:01.
UPDATE instance SET state = 'retrying', ended_at = NULL, auto_reruns = 1, not_before = 1804219260000, due_at = 1804219260000
WHERE id = 21;
UPDATE attempt SET exit_code = 1, reason = 'exit_code' WHERE instance_id = 21;
UPDATE instance_event SET state = 'retrying' WHERE instance_id = 21 AND state = 'succeeded';

-- The backfill's first day is queued, and so is the last step of the workflow of 03-05.
UPDATE instance SET state = 'queued', attempts = 0, started_at = NULL, ended_at = NULL WHERE id IN (33, 36);
DELETE FROM log_chunk WHERE attempt_id IN (SELECT id FROM attempt WHERE instance_id IN (33, 36));
DELETE FROM attempt WHERE instance_id IN (33, 36);
DELETE FROM instance_event WHERE instance_id IN (33, 36) AND state <> 'queued';
UPDATE instance SET state = 'running', ended_at = NULL WHERE id IN (29, 34);
DELETE FROM instance_event WHERE instance_id IN (29, 34) AND state = 'succeeded';

-- Instance 129 is a manual run of the workflow, and has come as far.
CREATE TEMPORARY TABLE copy AS SELECT * FROM instance WHERE id IN (29, 34, 35, 36);
UPDATE copy SET id = id + 100, parent_id = parent_id + 100, kind = 'manual', origin = -129;
INSERT INTO instance TABLE copy;
INSERT INTO step (id, run_id, path, name, operator, config, exports, sees, unblocks)
SELECT id + 100, 129, path, name, operator, config, exports, sees, ARRAY(SELECT unnest(unblocks) + 100)
FROM step WHERE run_id = 29;
INSERT INTO attempt (instance_id, started_at, ended_at, number, version_id, worker_id)
SELECT instance_id + 100, started_at, ended_at, number, version_id, worker_id FROM attempt WHERE instance_id IN (29, 34, 35);

-- Instances 140 and 141 are manual runs of `load` for one plan time. The second tests a draft.
CREATE TEMPORARY TABLE draft AS SELECT * FROM version WHERE id = 2;
UPDATE draft SET id = nextval('version_id_seq'), number = NULL;
INSERT INTO version TABLE draft;
INSERT INTO instance (id, origin, version_id, kind, state, plan_time, session_time, plan_date, created_at, changed_at,
  not_before, wait_since, project_id, task_id, priority, pool)
SELECT run.id, -run.id, run.version_id, 'manual', 'queued', plan_time, session_time, plan_date, created_at, changed_at,
  not_before, wait_since, project_id, task_id, priority, pool
FROM instance, (VALUES (140, 2), (141, 5)) run (id, version_id) WHERE instance.id = 26;
SELECT setval('instance_id_seq', 141);

-- Backfills 2 to 7 have been removed.
SELECT setval('backfill_id_seq', 7);
