import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dependenciesOf } from '@daywheel/engine/lifecycle/dependencies/stored';
import { timed } from './figures';
import type { Rig } from './rig';

const FIXTURE = join(__dirname, '../../e2e/upgrade/fixtures/0.1.0.sql');
const TABLES = ['instance', 'dependency'];
const DEFINITIONS =
  /^(CREATE TABLE|ALTER TABLE ONLY|CREATE (UNIQUE )?INDEX \w+ ON) public\.(instance|dependency)\s[^;]*;/gm;

/** The two tables as 0.1.0 defined them, with their indexes, in the schema `plain`. */
function oldTables(): string {
  const statements = readFileSync(FIXTURE, 'utf8').match(DEFINITIONS)!;
  return statements.join('\n').replaceAll(/public\.(instance|dependency)\b/g, 'plain.$1');
}

const COLUMNS = `id, plan_time, session_time, created_at, changed_at, not_before, wait_since, project_id, task_id,
  version_id, plan_date, kind, state, unmet, priority, pool, due_at, sla_at`;

/** What 0.1.0 would have stored: a row for each instance, and one for each slot that it waits for. */
const OLD_ROWS = `
  INSERT INTO plain.source_instance (${COLUMNS}) SELECT ${COLUMNS} FROM instance WHERE kind = 'scheduled' ORDER BY id;
  INSERT INTO plain.source_dependency (instance_id, upstream_id, slot_time, awaited_time)
  SELECT i.id, upstream_id, slot_time + n * step, slot_time + n * step
  FROM plain.source_instance i, LATERAL ${dependenciesOf('i.id')} d, generate_series(0, slots - 1) n`;

const forEachTable = (sql: (table: string) => string): string => TABLES.map(sql).join(';');

/** Times copying the scheduled instances, as 0.1.0's rows, into 0.1.0's empty tables. */
export async function plainInsert(
  rig: Pick<Rig, 'sql'>,
): Promise<{ took: number; instances: number; dependencies: number }> {
  await rig.sql(`CREATE SCHEMA plain; ${oldTables()}`);
  await rig.sql(
    forEachTable((name) => `CREATE TABLE plain.source_${name} (LIKE plain.${name} INCLUDING DEFAULTS)`),
  );
  await rig.sql(OLD_ROWS);
  const took = await timed(() =>
    rig.sql(forEachTable((name) => `INSERT INTO plain.${name} TABLE plain.source_${name}`)),
  );
  const [counts] = await rig.sql<{ instances: number; dependencies: number }>(
    'SELECT (SELECT count(*) FROM plain.instance) AS instances, (SELECT count(*) FROM plain.dependency) AS dependencies',
  );
  await rig.sql('DROP SCHEMA plain CASCADE');
  return { took, ...counts! };
}
