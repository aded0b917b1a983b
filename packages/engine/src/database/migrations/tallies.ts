import { SqlMigration } from '../sql-migration';

const KEY = 'project_id, plan_date, plan_hour, kind, state, end_quarter';

const counted = (rows: string, count: number): string => `
  SELECT project_id, plan_date, plan_time / 3600000 AS plan_hour, kind, state, ${count} AS count,
    CASE WHEN state = 'succeeded' AND kind = 'scheduled' THEN (ended_at + 899999) / 900000 ELSE 0 END AS end_quarter
  FROM ${rows} WHERE parent_id IS NULL`;

const trigger = (event: string, tables: string, rows: string): string => `
  CREATE FUNCTION tally_${event}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO tally_change SELECT ${KEY}, sum(count) FROM (${rows}) c GROUP BY ${KEY} HAVING sum(count) <> 0;
    RETURN NULL;
  END $$;
  CREATE TRIGGER tally_${event} AFTER ${event} ON instance REFERENCING ${tables} EXECUTE FUNCTION tally_${event}();`;

// A transition only appends to tally_change, which has no index. The scheduler folds that into tally_total.
const SCHEMA = `
-- How many instances there are of each sort, without workflows' steps. Hours and quarters count from the epoch.
CREATE TABLE tally_total (
  project_id int,
  plan_date date,
  plan_hour bigint,
  kind instance_kind,
  state instance_state,
  -- By when they had succeeded, if they are scheduled ones; otherwise 0.
  end_quarter bigint,
  count int NOT NULL,
  PRIMARY KEY (${KEY})
);
CREATE INDEX tally_empty ON tally_total (project_id) WHERE count = 0;
CREATE TABLE tally_change (LIKE tally_total);
CREATE VIEW tally AS TABLE tally_total UNION ALL TABLE tally_change;
${trigger('insert', 'NEW TABLE AS added', counted('added', 1))}
${trigger('delete', 'OLD TABLE AS removed', counted('removed', -1))}
${trigger('update', 'OLD TABLE AS removed NEW TABLE AS added', `${counted('added', 1)} UNION ALL ${counted('removed', -1)}`)}
`;

export class Tallies1798762600000 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
