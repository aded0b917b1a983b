import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- paused_for: why it is paused, so that lifting one pause leaves the others. "paused" says whether there is any.
-- called_off: its task went offline, or its backfill was cancelled, while it ran, so no attempt is rerun automatically.
ALTER TABLE instance ADD paused_for text[] NOT NULL DEFAULT '{}', ADD called_off boolean NOT NULL DEFAULT false;
CREATE INDEX instance_restored ON instance (project_id, plan_date, plan_time, id) WHERE 'restore' = ANY(paused_for);

UPDATE instance i SET paused_for = '{operator}' WHERE paused AND (
  origin <> 0 OR (SELECT state FROM task WHERE id = i.task_id) <> 'paused' OR 'pause' = (
    SELECT cause FROM instance_event WHERE instance_id = i.id AND cause IN ('pause', 'resume', 'task_pause', 'task_start')
    ORDER BY id DESC LIMIT 1));
UPDATE instance i SET paused = true, paused_for = paused_for || 'task'::text,
  due_at = CASE WHEN state IN ('running', 'paused') THEN due_at ELSE 0 END
WHERE task_id IN (SELECT id FROM task WHERE state = 'paused') AND origin = 0 AND parent_id IS NULL
  AND state BETWEEN 'waiting' AND 'paused' AND (paused OR is_rerun OR attempts > 0);
UPDATE instance SET paused = false WHERE paused AND paused_for = '{}';
UPDATE instance SET called_off = true
WHERE task_id IN (SELECT id FROM task WHERE state = 'offline') AND origin = 0 AND parent_id IS NULL
  AND state IN ('queued', 'running', 'retrying');
UPDATE instance SET called_off = true
WHERE origin IN (SELECT id FROM backfill WHERE status = 'cancelled') AND state = 'running' AND NOT is_rerun;

-- alive_at: when a server last ran, and beats: how often one has said so.
-- home and wal_timeline: where the database then was, which a restore changes.
ALTER TABLE installation ADD alive_at bigint, ADD beats bigint NOT NULL DEFAULT 0,
  ADD home text, ADD wal_timeline text, ADD restored_at bigint;
UPDATE installation SET alive_at = extract(epoch FROM leader_until) * 1000;
`;

export class Pauses1798900000400 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
