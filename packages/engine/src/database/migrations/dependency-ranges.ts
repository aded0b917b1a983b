import { SqlMigration } from '../sql-migration';

// No row is rewritten: a dependency on a single slot stays valid however many of them an instance has.
const SCHEMA = `
-- Dependencies on slots that are "step" apart. The slot at first_time has place 0, the next place 1, and so on.
-- Either one instance waits for them all, or consecutive instances share the row and wait for one each.
CREATE TABLE dependency_range (
  instance_id bigint NOT NULL,
  last_instance_id bigint NOT NULL,
  first_time bigint NOT NULL,
  last_time bigint NOT NULL,
  step bigint NOT NULL,
  run_group_id bigint NOT NULL,
  upstream_id int NOT NULL,
  missing boolean NOT NULL,
  on_previous boolean NOT NULL,
  -- A place leaves when its instance is removed or matched again, or when its slot is passed over.
  places int4multirange NOT NULL,
  unmet int4multirange NOT NULL,
  waived int4multirange NOT NULL DEFAULT '{}',
  PRIMARY KEY (instance_id, last_instance_id, upstream_id, first_time)
) WITH (fillfactor = 90);
CREATE INDEX dependency_range_awaited ON dependency_range (upstream_id, run_group_id, last_time, first_time);
CREATE INDEX dependency_range_missing ON dependency_range (upstream_id) WHERE missing;

-- Slots that an instance waits for, and that count as unmet until there is time to judge them.
CREATE TABLE unjudged_range (
  id bigserial PRIMARY KEY,
  instance_id bigint NOT NULL,
  first_time bigint NOT NULL,
  last_time bigint NOT NULL,
  upstream_id int NOT NULL,
  slots int NOT NULL
);

-- While an index named "met", meeting a dependency wrote to every index of the table.
DROP INDEX dependency_missing;
CREATE INDEX dependency_missing ON dependency (upstream_id) WHERE missing;
`;

export class DependencyRanges1798900001400 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
