// `npm run fixture` stores a database as this version writes it. Run it once for each release.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findPostgres } from '@daywheel/cli/launcher/programs';
import { DAY } from '@daywheel/core/time/duration';
import { addDays, parseTime } from '@daywheel/core/time/zone';
import { announceDue } from '@daywheel/engine/features/alerts/announce';
import { pack, storeBatches } from '@daywheel/engine/features/backfill/batches';
import { createTestServer, type TestServer } from '../../apps/server/test/support/server';
import { version } from '../../package.json';
import { ManualClock } from '../../packages/engine/test/support/engine';
import { sweep } from '../../packages/engine/test/support/sweep';
import { World } from '../../packages/engine/test/support/world';
import {
  type Contents,
  countRows,
  FIXTURES,
  readAnswers,
  SECRET_KEY,
  USER,
  WRITTEN_AT,
  ZONE,
} from './fixture';
import { runUntilIdle } from './running';

const FILES = {
  'tasks.yaml': `tasks:
  load:
    shell: cat rows.txt; printf %s \${secret:key} | wc -c | tr -d ' '
    schedule: { daily: '01:00' }
    outputs: [orders]
  check:
    shell: case \${sys_plan_day} in *-01 | *-05) exit 3;; esac
    schedule: { daily: '02:00', calendar: office }
    depends_on: [load]
    sla: { time: '03:00' }
  report:
    shell: echo 报表
    schedule: { daily: '03:00' }
    depends_on: [check]
    wait_timeout: 30h
`,
  'rows.txt': 'one\ntwo\n',
  'flow.dig':
    'schedule:\n  daily>: 04:00:00\n+each:\n  for_each>: { n: [1, 2] }\n  _do:\n    echo>: turn ${n}\n',
};

async function setUp({ api, push }: TestServer) {
  const params = { project: 'default' };
  await api.call('PATCH /projects/:project', { params, body: { timezone: ZONE } });
  await api.call('POST /users', { body: USER });
  await api.call('PUT /projects/:project/members/:user', {
    params: { ...params, user: USER.name },
    body: { role: 'operator' },
  });
  await api.call('POST /tokens', { body: { name: 'nightly', user: USER.name } });
  await api.call('POST /session', { body: { ...USER, password: 'a wrong guess' } }).catch(() => {});
  await api.call('PUT /pools/:pool', { params: { pool: 'default' }, body: { limit: 4 } });
  await api.call('PUT /projects/:project/secrets/:secret', {
    params: { ...params, secret: 'key' },
    body: { value: 'twelve bytes' },
  });
  await api.call('PUT /projects/:project/connections/:connection', {
    params: { ...params, connection: 'warehouse' },
    body: { settings: { type: 'postgres', host: 'db.invalid', user: 'etl' }, password: 'not a real one' },
  });
  await api.call('PUT /projects/:project/channels/:channel', {
    params: { ...params, channel: 'team' },
    body: { settings: { type: 'webhook' }, url: 'https://hooks.invalid/team' },
  });
  await api.call('PUT /projects/:project/calendars/:calendar', {
    params: { ...params, calendar: 'office' },
    body: { weekend: [0], days: [{ date: '2027-12-31', working: false, name: 'Break' }], revision: 0 },
  });
  await push(FILES, { effective: 'immediate' });
}

async function live(server: TestServer, world: World) {
  const { api, engine } = server;
  for (let day = 0; day < 5; day++) await runUntilIdle(world, `${addDays('2027-03-01', day)} 11:00`);
  const ranges = [{ from: '2027-02-01', to: '2027-02-01' }];
  const { id } = await api.call('POST /projects/:project/backfills', {
    params: { project: 'default' },
    body: { task: 'load', ranges },
  });
  await runUntilIdle(world, WRITTEN_AT);
  await announceDue(engine);
  await sweep(world, { logs: DAY, instances: DAY });

  // Only a backfill of thousands leaves a batch stored.
  const [{ versionId }] = await engine.query<{ versionId: number }>(
    `SELECT version_id AS "versionId" FROM task WHERE name = 'load'`,
  );
  const [plan, session] = ['2027-02-02 01:00', '2027-02-02'].map((time) => parseTime(time, ZONE));
  await engine.transact((tx) =>
    storeBatches(tx, id!, [pack([[versionId, 1, plan, session, '2027-02-02', [], true]])]),
  );
  await engine.query("UPDATE worker SET host = 'worker', pid = id");
}

async function pathsToRead({ engine }: TestServer) {
  const rows = await engine.query<{ path: string }>(`
    SELECT '/instances/' || id || unnest(ARRAY['', '/log']) AS path FROM instance WHERE parent_id IS NULL
    UNION SELECT '/instances/' || run_id || '/steps' FROM step
    UNION SELECT '/projects/default/tasks/' || name || unnest(ARRAY['/versions/1', '/history']) FROM task
    UNION SELECT '/projects/default/alerts/' || id || '/deliveries' FROM alert
    ORDER BY 1`);
  const lists = 'tasks files members secrets connections channels calendars/office backfills alerts'.split(
    ' ',
  );
  return [
    '/projects',
    '/users',
    '/audit',
    '/pools',
    ...lists.map((list) => `/projects/default/${list}`),
    ...rows.map(({ path }) => path),
  ];
}

function dump(databaseUrl: string) {
  const args = ['--inserts', '--rows-per-insert=100', '--no-owner', '--no-privileges', databaseUrl];
  const text = execFileSync(join(findPostgres()!.folder, 'pg_dump'), args, { encoding: 'utf8' });
  // Comments, psql's own commands, and a setting that older servers do not know.
  return text.replace(/^(--|\\(un)?restrict|SET transaction_timeout).*\n+/gm, '').replace(/\n{3,}/g, '\n\n');
}

test(`the database of ${version} is stored, with rows in every table`, async () => {
  const clock = new ManualClock('2027-03-01T00:30+08:00');
  const server = await createTestServer({ clock }, { secretKey: SECRET_KEY });
  try {
    await setUp(server);
    await live(server, new World(server.engine, clock, ZONE));
    const contents: Contents = {
      rows: await countRows(server.engine),
      answers: await readAnswers(server, await pathsToRead(server)),
    };
    expect(Object.keys(contents.rows).filter((table) => contents.rows[table] === 0)).toEqual([]);
    writeFileSync(join(FIXTURES, `${version}.sql`), dump(server.engineSettings.databaseUrl));
    writeFileSync(join(FIXTURES, `${version}.json`), `${JSON.stringify(contents, null, 1)}\n`);
  } finally {
    await server.close();
  }
});
