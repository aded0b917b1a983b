import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { temporaryFolder } from '../../e2e/support/folders';
import { Bystander } from '../support/bystander';
import { duration, type Figure, median, percentile, timed, whole } from '../support/figures';
import { familyOf, megabytesOf } from '../support/processes';
import { Rig } from '../support/rig';

const PROJECT = 'warehouse';
const FILES = 5000;
const PER_LAYER = 500;
/** A planning thread is kept for ten seconds, and V8 gives memory back after some more. */
const SETTLE_MS = 30_000;

const TASK_FILE = `tasks:
  \${name}:
    for_each_file: '**/*.sql'
    sql: { connection: warehouse, file: '\${file}' }
    schedule: { daily: '02:00' }
    depends_on: auto
`;

/** 100 lines that read three tables of the layer before. */
function model(n: number): string {
  const layer = Math.floor(n / PER_LAYER);
  const source = (step: number): string =>
    layer === 0
      ? `raw.source_${n}_${step}`
      : `dw.model_${(layer - 1) * PER_LAYER + ((n + step * 37) % PER_LAYER)}`;
  const columns = Array.from(
    { length: 86 },
    (_, column) =>
      `  sum(CASE WHEN r.kind = ${column} THEN coalesce(r.amount, 0) * ${n} ELSE p.rate END) AS total_${column},`,
  );
  return [
    `DELETE FROM dw.model_${n} WHERE day = '\${bizdate}';`,
    'WITH recent AS (',
    `  SELECT * FROM ${source(0)} WHERE day = '\${bizdate}'`,
    '), prices AS (',
    `  SELECT id, avg(rate) AS rate FROM ${source(1)} GROUP BY id`,
    ')',
    `INSERT INTO dw.model_${n}`,
    'SELECT',
    ...columns,
    '  r.day',
    'FROM recent r',
    'JOIN prices p ON p.id = r.id',
    `WHERE EXISTS (SELECT FROM ${source(2)} s WHERE s.id = r.id)`,
    'GROUP BY r.day',
    'ORDER BY r.day;',
  ].join('\n');
}

export async function sqlPush(): Promise<Figure[]> {
  const rig = await Rig.start();
  const bystander = await Bystander.moveIn(rig);
  const models = Array.from({ length: FILES }, (_, n): [string, string] => [
    `models/model_${n}.sql`,
    model(n),
  ]);
  const folder = temporaryFolder({ 'tasks.yaml': TASK_FILE, ...Object.fromEntries(models) });
  const push = (): Promise<string> => rig.product.run('push', folder, '--project', PROJECT, '--yes');
  const count = async (table: string): Promise<number> =>
    Number((await rig.sql<{ count: number }>(`SELECT count(*) FROM ${table}`))[0]!.count);
  const idle = async (): Promise<string> => {
    await delay(SETTLE_MS);
    const server = rig.product.process.pid!;
    return `${whole(megabytesOf([server]))} MB PSS, and ${whole(megabytesOf(familyOf(server)))} MB with PostgreSQL, Redis and the worker`;
  };

  const before = await idle();
  const { took, waits } = await bystander.watch(push);
  const [parsed, links] = [await count('parsed_sql'), await count('task_link')];
  if (links !== 3 * (FILES - PER_LAYER)) throw new Error(`The push inferred ${links} dependencies.`);
  writeFileSync(join(folder, 'models/model_0.sql'), `${model(0)}\n-- Edited.`);
  const again = await timed(push);
  const [middle, p99, worst] = [median(waits), percentile(waits, 0.99), Math.max(...waits)].map(duration);
  return [
    {
      what: `First push of ${whole(FILES)} SQL files of 100 lines, with \`depends_on: auto\``,
      result: `${duration(took)}; ${whole(parsed)} parsed, ${whole(links)} dependencies`,
    },
    {
      what: 'From request to start in another project, meanwhile',
      result: `median ${middle}, p99 ${p99}, worst ${worst}, of ${waits.length}`,
    },
    {
      what: 'A push that changes one of them',
      result: `${duration(again)}; ${whole((await count('parsed_sql')) - parsed)} parsed`,
    },
    { what: 'The idle server afterwards', result: await idle(), baseline: `before: ${before}` },
  ];
}
