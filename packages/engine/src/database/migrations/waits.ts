import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- The pause between probes, for a version that has wait_for.
ALTER TABLE version ADD probe_every bigint;

-- An instance's wait for data, from when it begins or is waived until the instance is rerun.
CREATE TABLE wait (
  instance_id bigint PRIMARY KEY,
  since bigint,
  every bigint,
  -- When it is next probed. While a worker has the probe, when that counts as lost.
  due_at bigint,
  probe_id bigint,
  probed_at bigint,
  project_id int NOT NULL,
  worker_id int,
  is_batched boolean NOT NULL DEFAULT false,
  pool text NOT NULL,
  state text NOT NULL,
  -- Those that its probes use. Null if there are none.
  connections text[],
  -- These are from its last probe.
  outcome text,
  target text,
  answer text,
  CHECK ((state = 'probing') = (due_at IS NOT NULL))
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 50000);
CREATE INDEX wait_due ON wait (pool, project_id, is_batched, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX wait_on_connection ON wait (pool, due_at) WHERE due_at IS NOT NULL AND connections IS NOT NULL;
CREATE SEQUENCE probe_id_seq;
`;

export class Waits1798900002300 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
