import { SqlMigration } from '../sql-migration';

const SCHEMA = `
CREATE TABLE backfill (
  id serial PRIMARY KEY,
  project_id int NOT NULL REFERENCES project,
  task_id int NOT NULL REFERENCES task,
  project_ids int[] NOT NULL,
  name text NOT NULL,
  owner text NOT NULL,
  status text NOT NULL,
  ranges jsonb NOT NULL,
  "order" text NOT NULL,
  days_at_once int NOT NULL,
  max_instances int,
  run_future boolean NOT NULL,
  task_count int NOT NULL,
  total int NOT NULL,
  created_at bigint NOT NULL
);
CREATE INDEX backfill_by_project ON backfill (project_id, id);

-- The part of a large backfill that is accepted, and is still to be made into instances.
CREATE TABLE backfill_batch (id serial PRIMARY KEY, backfill_id int NOT NULL, size int NOT NULL, runs text NOT NULL);

-- stands_in: its success counts for the scheduled slot at its plan time, which it does not if that was a longer one.
ALTER TABLE instance ADD lane int, ADD stands_in boolean NOT NULL DEFAULT true;
CREATE INDEX instance_of_backfill ON instance (origin, state, plan_date) WHERE kind = 'backfill' AND parent_id IS NULL;
CREATE INDEX instance_lane ON instance (origin, admitted, lane, plan_time)
  WHERE lane IS NOT NULL AND unmet = 0 AND state IN ('waiting', 'queued', 'running', 'retrying');
`;

export class Backfills1798761660000 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
