import type { Role } from '@daywheel/core/actor';
import { routes } from '@daywheel/core/api/routes';
import { MAX_WAITING_REQUESTS } from '@daywheel/core/limits';
import { DAY } from '@daywheel/core/time/duration';
import { processAlerts } from '@daywheel/engine/features/alerts/alerts-duty';
import { claimChannel, deliver } from '@daywheel/engine/features/alerts/deliver';
import { followUpRequests } from '@daywheel/engine/features/approvals/follow-up';
import { closeOutdated } from '@daywheel/engine/features/approvals/outdated';
import { pushChange } from '@daywheel/engine/features/projects/push';
import { planPublish } from '@daywheel/engine/features/publishing/publish';
import { requireProject } from '@daywheel/engine/lifecycle/reads/projects';
import { StalePlan } from '@daywheel/engine/runtime/changes/kind';
import { Snapshot } from '@daywheel/engine/runtime/changes/snapshot';
import { admin } from '../../../packages/engine/test/support/engine';
import { useReceivers } from '../../../packages/engine/test/support/receiver';
import { sweep } from '../../../packages/engine/test/support/sweep';
import { refusalOf } from './support/server';
import { createServedWorld, type ServedWorld } from './support/world';

type Api = ServedWorld['api'];
type Files = Record<string, string>;

const REQUEST = '/projects/:project/requests/:requestId';
const TASK = '/projects/:project/tasks/:task';
const newReceiver = useReceivers();

let server: ServedWorld;
let projects = 0;
const tokens: Record<string, string> = {};

beforeAll(async () => {
  server = await createServedWorld('2027-03-01 00:00');
  for (const name of ['ann', 'bob', 'cat']) tokens[name] = (await server.addUser(name)).token;
});
afterAll(() => server.close());

const encoded = (files: Files) =>
  Object.entries(files).map(([path, text]) => ({
    path,
    content: Buffer.from(text).toString('base64'),
    executable: false,
  }));

const folder = (script: string, more = ''): Files => ({
  'tasks.yaml': `tasks:\n  load: { shell: sh load.sh, schedule: { daily: '07:00' } }\n${more}`,
  'load.sh': `${script}\n`,
});

/** A project of its own in dev and prod. Ann is its admin, and Bob and Cat are developers. */
async function newProject(files = folder('echo one'), { required = true } = {}) {
  const project = `p${++projects}`;
  const params = { project };
  const grant = (user: string, role: Role, environment?: string) =>
    server
      .apiIn(environment)
      .call('PUT /projects/:project/members/:user', { params: { project, user }, body: { role } });
  for (const environment of ['prod', 'dev']) {
    await server.push(files, { project, environment });
    await grant('ann', 'admin', environment);
    await grant('bob', 'developer', environment);
  }
  await grant('cat', 'developer');

  const as = (api: Api) => ({
    api,
    push: (sent: Files, options = {}) =>
      api.call('POST /projects/:project/push', { params, body: { files: encoded(sent), ...options } }),
    promote: (options = {}) =>
      api.call('POST /projects/:project/promote', { params, body: { from: 'dev', ...options } }),
    approve: (requestId: number, body = {}) =>
      api.call(`POST ${REQUEST}/approve`, { params: { project, requestId }, body }),
    turnDown: (how: 'reject' | 'withdraw', requestId: number, comment = 'No.') =>
      api.call(`POST ${REQUEST}/${how}`, { params: { project, requestId }, body: { comment } }),
    setRule: (on: boolean) => api.call('PUT /projects/:project/approval', { params, body: { required: on } }),
    async draft(task: string, definition: object) {
      const at = { project, task };
      const { revision } = await api.call(`GET ${TASK}`, { params: at });
      return (await api.call(`PUT ${TASK}/draft`, { params: at, body: { revision, definition } })).revision;
    },
  });
  const [ann, bob, cat] = ['ann', 'bob', 'cat'].map((name) => as(server.clientWith(tokens[name])));
  if (required) await ann.setRule(true);
  const pull = async (environment?: string): Promise<Files> => {
    const pulled = await server.apiIn(environment).call('GET /projects/:project/files', { params });
    return Object.fromEntries(
      pulled.files.map(({ path, content }) => [path, Buffer.from(content, 'base64').toString()]),
    );
  };
  return {
    project,
    params,
    as,
    ann,
    bob,
    cat,
    grant,
    pull,
    toDev: (sent: Files, options = {}) => server.push(sent, { project, environment: 'dev', ...options }),
    show: (requestId: number) => server.api.call(`GET ${REQUEST}`, { params: { project, requestId } }),
    diffs: async (requestId: number) => {
      const all = [];
      for (let after: string | null | undefined; after !== null;) {
        const page = await server.api.call(`GET ${REQUEST}/diffs`, {
          params: { project, requestId },
          query: { after, limit: 100 },
        });
        all.push(...page.items);
        after = page.next;
      }
      return all;
    },
    versions: async (task = 'load') =>
      (await server.api.call(`GET ${TASK}/versions`, { params: { project, task }, query: {} })).items,
    waiting: async () =>
      (
        await server.api.call('GET /projects/:project/requests', { params, query: { state: 'waiting' } })
      ).items.map(({ id }) => id),
  };
}

const idOf = async (answer: Promise<{ request?: { id: number } }>) => (await answer).request!.id;
const rename = (api: Api, project: string, task: string, to: string) =>
  api.call(`POST ${TASK}/rename`, { params: { project, task }, body: { name: to } });
const open = { required: false };

test('an approver is told of steps that will be fetched, however the workflow is published', async () => {
  const { ann, bob, toDev, params } = await newProject();
  const flows = (site: string): Files => ({
    ...folder('echo one'),
    'fetching.dig': '+a: {call>: parts/fetch}',
    'parts/fetch.dig': `+a: {http_call>: "https://${site}.example.com/steps"}`,
    'plain.dig': '# No http_call> here.\n+a: {echo>: a}',
  });
  const toldOf = async (asked: Promise<{ request?: { id: number } }>, dryRun = true) => {
    const { changes, notes = [] } = await bob.approve(await idOf(asked), { dryRun });
    const all = [
      ...notes,
      ...changes.flatMap(({ task, notes: own }) => own.map((message) => ({ task, message }))),
    ];
    return all.filter(({ message }) => message.includes('no approval sees')).map(({ task }) => task);
  };
  expect(await toldOf(ann.push(flows('one')), false)).toEqual(['fetching']);
  await toDev(flows('two'));
  expect(await toldOf(ann.promote())).toEqual(['fetching']);
  const revision = await ann.draft('plain', { workflow: { file: 'parts/fetch.dig' } });
  const body = { revision };
  expect(
    await toldOf(ann.api.call(`POST ${TASK}/publish`, { params: { ...params, task: 'plain' }, body })),
  ).toEqual(['plain']);
});

describe('promote', () => {
  const FAMILY = `# Loads.
tasks:
  ods_\${n}: { for_each: { n: [a, b] }, sql: { connection: wh, file: 'ods.sql' }, schedule: { daily: '01:00' }, tags: [ods] }
  report: { shell: sh load.sh, schedule: { daily: '03:00' }, depends_on: [{ tag: ods }] }
`;
  const FLOW = "timezone: UTC\nschedule: { daily>: '04:00:00' }\n+one:\n  sh>: echo ${secret:flow_key}\n";
  const whole = {
    ...folder('echo two'),
    'etl/jobs.yaml': FAMILY,
    'etl/ods.sql': 'select 1',
    'etl/load.sh': 'true',
    'flow.dig': FLOW,
  };

  test('publishes the same versions and files, with families and workflows, and a pull gives the folder', async () => {
    const { ann, toDev, pull, params, versions } = await newProject(undefined, open);
    await toDev(whole);
    const { changes } = await ann.promote();
    expect(changes.map(({ task }) => task).sort()).toEqual(['flow', 'load', 'ods_a', 'ods_b', 'report']);
    expect(await pull()).toEqual(whole);
    expect(await versions()).toMatchObject([
      { number: 2, createdBy: 'ann', approvedBy: null },
      { number: 1 },
    ]);
    const report = await ann.api.call(`GET ${TASK}`, { params: { ...params, task: 'ods_a' } });
    expect(report.family).toBe('etl/jobs.yaml: ods_${n}');
    expect((await ann.promote()).changes).toEqual([]);
    expect((await ann.push(whole)).changes).toEqual([]);
  });

  test('takes only the tasks or the family that are named, each with its own files', async () => {
    const { ann, toDev, pull } = await newProject(undefined, open);
    await toDev(whole);
    const { changes } = await ann.promote({ tasks: ['ods_${n}'] });
    expect(changes.map(({ task }) => task)).toEqual(['ods_a', 'ods_b']);
    expect(await pull()).toMatchObject({ 'load.sh': 'echo one\n', 'etl/ods.sql': 'select 1' });
    // The script can read the files that have come, and the workflow that stayed behind is no task.
    expect((await ann.push(await pull(), { dryRun: true })).changes.map(({ task }) => task)).toEqual([
      'load',
    ]);
    expect(await refusalOf(ann.promote({ tasks: ['reprot'] }))).toMatchObject({
      problems: [{ message: expect.stringMatching(/no task "reprot" in dev.*report/) }],
    });
  });

  test('a pull after a partial promotion has no code of the tasks that stayed behind', async () => {
    const at = (n: number, only?: string): Files => {
      const of = (path: string) => `select ${only === undefined || only === path ? n : 1}`;
      const sql = (name: string) => `  ${name}: { sql: { connection: wh, file: ${name}.sql } }\n`;
      return { 'tasks.yaml': `tasks:\n${sql('a')}${sql('b')}`, 'a.sql': of('a'), 'b.sql': of('b') };
    };
    const plain = await newProject(at(1), open);
    await plain.toDev({ ...at(2), 'flow.dig': FLOW });
    await plain.ann.promote({ tasks: ['a'] });
    expect(await plain.pull()).toEqual(at(2, 'a'));
    const { changes, changedFiles } = await plain.ann.push(await plain.pull());
    expect(changes).toEqual([]);
    expect(changedFiles).not.toContain('b.sql');

    const scripts = (n: number): Files => ({
      ...at(n),
      'more.yaml': 'tasks: { x: { shell: sh ./x.sh }, y: { shell: sh y.sh } }',
      'x.sh': `echo ${n}`,
      'y.sh': `echo ${n}`,
    });
    const { ann, toDev, pull, params } = await newProject(scripts(1), open);
    await toDev(scripts(2));
    await ann.promote({ tasks: ['x'] });
    expect(await pull()).toEqual({ ...scripts(1), 'x.sh': 'echo 2' });
    const { notes } = await ann.api.call('GET /projects/:project/files', { params });
    expect(notes).toHaveLength(4);
    expect(notes).toContainEqual({ message: expect.stringMatching(/another copy of x\.sh.*: y\.$/) });
  });

  test('sees what a workflow needs in the files that it takes in, and the connections of its operators', async () => {
    const { ann, toDev, project } = await newProject(undefined, open);
    await toDev({
      'flow.dig': '+a:\n  !include : sub/part.dig\n# sh>: echo ${secret:unused}\n+b:\n  td_wait_table>: t\n',
      'sub/part.dig': '+c:\n  pg>: q.sql\n+d:\n  sh>: echo ${secret:inner}\n',
      'own.dig': '+a:\n  pg>: q.sql\n  host: db\n  user: etl\n',
      'q.sql': 'select 1',
    });
    const lacking = async () =>
      (await ann.promote({ dryRun: true })).notes.flatMap(
        ({ message }) => /^The project has no (\w+ "\w+").*: flow\.$/.exec(message)?.[1] ?? [],
      );
    expect(await lacking()).toEqual(['connection "pg"', 'connection "td"', 'secret "inner"']);
    await ann.api.call('PUT /projects/:project/secrets/:secret', {
      params: { project, secret: 'td.apikey' },
      body: { value: 'x' },
    });
    expect(await lacking()).toEqual(['connection "pg"', 'secret "inner"']);
  });

  test('notes a writer that `auto` waits for in the source, until that is promoted too', async () => {
    const { ann, toDev } = await newProject(undefined, open);
    const task = (name: string, more: string) =>
      `  ${name}: { shell: x, schedule: { daily: '08:00' }, ${more} }\n`;
    const reader = (name: string) => task(name, 'inputs: [orders], depends_on: auto');
    await toDev(folder('echo one', task('fill', 'outputs: [orders]') + reader('sum') + reader('count')));
    const notes = async (tasks: string[], dryRun: boolean) =>
      (await ann.promote({ tasks, dryRun })).notes
        .map(({ message }) => message)
        .filter((text) => text.includes('In dev'));
    expect(await notes(['sum'], true)).toEqual([
      'sum: In dev it waits for fill, which writes orders. In prod it will not, and may run before that table is written. Promote fill too.',
    ]);
    expect(await notes(['sum', 'fill'], false)).toEqual([]);
    expect(await notes(['count'], true)).toEqual([]);
  });

  test('a push and a publish of a draft say what the project lacks, as a promotion does', async () => {
    const { ann, project } = await newProject(undefined, open);
    const { notes } = await ann.push({
      'more.yaml': 'tasks: { q: { sql: { connection: wh, file: q.sql }, notify: [team] } }',
      'q.sql': `select '\${secret:key}', '\${"\${secret:quoted}"}'`,
    });
    const lacking = (texts: string[]) =>
      texts.flatMap((text) => /has no (\w+ "\w+") in prod/.exec(text)?.[1] ?? []);
    expect(lacking(notes.map(({ message }) => message))).toEqual([
      'connection "wh"',
      'channel "team"',
      'secret "key"',
    ]);
    const revision = await ann.draft('q', { sql: { connection: 'lake', file: 'q.sql' } });
    const { changes } = await ann.api.call(`POST ${TASK}/publish`, {
      params: { project, task: 'q' },
      body: { revision, dryRun: true },
    });
    expect(lacking(changes[0].notes)).toEqual(['connection "lake"', 'secret "key"']);
  });

  test('says what the target lacks', async () => {
    const { ann, toDev, project } = await newProject(undefined, open);
    await toDev({
      ...whole,
      ...folder('true', '  paid: { shell: "echo ${secret:key} ${var:bucket}", pool: gpu, notify: [team] }'),
    });
    const { notes } = await ann.promote({ dryRun: true });
    expect(notes.map(({ message }) => message)).toEqual(
      expect.arrayContaining([
        'The project has no connection "wh" in prod. Set it before these run: ods_a, ods_b.',
        'The project has no secret "key" in prod. Set it before these run: paid.',
        'The project has no secret "flow_key" in prod. Set it before these run: flow.',
        'The pool "gpu" has no worker, so these would wait for one: paid.',
        expect.stringContaining('no channel "team"'),
        expect.stringMatching(/bucket.*paid/),
      ]),
    );
    await ann.api.call('PUT /projects/:project/secrets/:secret', {
      params: { project, secret: 'key' },
      body: { value: 'x' },
    });
    expect(JSON.stringify((await ann.promote({ dryRun: true })).notes)).not.toContain('\\"key\\"');
    expect(await refusalOf(ann.promote({ tasks: ['report'] }))).toMatchObject({
      message: expect.stringContaining('looked up in prod'),
      problems: [{ task: 'report' }],
    });
  });

  test('brings a task that was renamed, even twice, as a rename', async () => {
    const { ann, project, versions } = await newProject(undefined, open);
    await rename(server.apiIn('dev'), project, 'load', 'fetch');
    await rename(server.apiIn('dev'), project, 'fetch', 'ingest');
    const { changes, notes } = await ann.promote({ prune: true });
    expect(changes).toMatchObject([{ task: 'ingest', change: 'renamed', renamedFrom: 'load' }]);
    expect(JSON.stringify(notes)).not.toContain('left running');
    expect(await versions('ingest')).toHaveLength(2);
    expect((await ann.promote()).changes).toEqual([]);
  });

  test('keeps a dbt project a family, with its dependencies', async () => {
    const { ann, toDev, pull, params } = await newProject(undefined, open);
    const model = (name: string, nodes: string[]) => ({
      resource_type: 'model',
      name,
      package_name: 'shop',
      fqn: ['shop', name],
      original_file_path: `models/${name}.sql`,
      depends_on: { nodes },
    });
    const files = {
      ...folder('echo one', "  shop: { dbt: { project_dir: dw }, schedule: { daily: '02:00' } }"),
      'dw/dbt_project.yml': 'name: shop',
      'dw/target/manifest.json': JSON.stringify({
        metadata: {
          dbt_schema_version: 'https://schemas.getdbt.com/dbt/manifest/v12.json',
          project_name: 'shop',
        },
        nodes: { orders: model('orders', []), report: model('report', ['orders']) },
      }),
    };
    await toDev(files);
    expect((await ann.promote({ tasks: ['shop'] })).changes).toMatchObject([
      { task: 'shop.orders' },
      { task: 'shop.report' },
    ]);
    expect(await ann.api.call(`GET ${TASK}`, { params: { ...params, task: 'shop.report' } })).toMatchObject({
      family: 'tasks.yaml: shop',
    });
    expect(await pull()).toEqual(files);
  });

  test('leaves a task that is gone from the source, unless it prunes', async () => {
    const { ann, toDev } = await newProject(folder('true', '  old: { shell: "true" }'), open);
    await toDev(folder('true'), { prune: true });
    expect((await ann.promote()).notes).toMatchObject([
      { message: expect.stringContaining('left running in prod: old') },
    ]);
    expect((await refusalOf(ann.promote({ prune: true, tasks: ['load'] }))).status).toBe(400);
    expect((await ann.promote({ prune: true })).changes).toMatchObject([{ task: 'old', change: 'offline' }]);
  });

  test('is held to its preview if either environment changes', async () => {
    const { ann, bob, toDev, pull } = await newProject(undefined, open);
    await toDev(folder('echo two'));
    const first = await ann.promote({ dryRun: true });
    await toDev(folder('echo three'));
    expect((await refusalOf(ann.promote({ fingerprint: first.fingerprint }))).status).toBe(412);
    const second = await ann.promote({ dryRun: true });
    await bob.push(folder('echo hotfix'));
    expect((await refusalOf(ann.promote({ fingerprint: second.fingerprint }))).status).toBe(412);
    await ann.promote({ fingerprint: (await ann.promote({ dryRun: true })).fingerprint });
    expect(await pull()).toEqual(folder('echo three'));
  });

  test('takes a role in both, and two environments', async () => {
    const { ann, cat, grant } = await newProject(undefined, open);
    expect((await refusalOf(cat.promote())).status).toBe(403);
    await grant('cat', 'viewer', 'dev');
    await cat.promote();
    await grant('cat', 'operator');
    expect((await refusalOf(cat.promote())).status).toBe(403);
    expect((await refusalOf(ann.promote({ from: 'prod' }))).status).toBe(400);
    expect((await refusalOf(ann.promote({ from: 'none' }))).status).toBe(404);
  });

  test('creates the environment, as a push does', async () => {
    const { as, pull } = await newProject(undefined, open);
    await as(server.apiIn('staging')).promote();
    expect(await pull('staging')).toEqual(folder('echo one'));
  });
});

describe('a request', () => {
  test('shows the whole change, publishes nothing until it is approved, and records both people', async () => {
    const { ann, bob, diffs, pull, versions, show } = await newProject();
    const changed = folder('echo two', '  more: { shell: echo more }');
    expect(await ann.push(changed, { dryRun: true })).toMatchObject({ needsApproval: true });
    const answer = await ann.push(changed);
    expect(answer).toMatchObject({ applied: false, request: { isRepeat: false } });
    expect(await pull()).toEqual(folder('echo one'));
    const { id } = answer.request!;
    expect(await diffs(id)).toEqual(
      expect.arrayContaining([
        expect.objectContaining({
          task: { change: 'new', notes: [] },
          path: 'more',
          patch: expect.stringContaining('echo more'),
        }),
        expect.objectContaining({
          task: null,
          path: 'load.sh',
          patch: expect.stringContaining('-echo one\n+echo two'),
        }),
      ]),
    );
    const { fingerprint } = await bob.approve(id, { dryRun: true });
    expect(await bob.approve(id, { fingerprint, comment: 'Fine.' })).toMatchObject({ applied: true });
    expect(await pull()).toEqual(changed);
    expect((await versions())[0]).toMatchObject({ number: 2, createdBy: 'ann', approvedBy: 'bob' });
    expect(await show(id)).toMatchObject({
      state: 'approved',
      closedBy: 'bob',
      comment: 'Fine.',
      title: 'Push load, more',
    });
  });

  test('that is too large for a preview or one turn is still shown whole', async () => {
    const { ann, bob, diffs, versions } = await newProject();
    const many = `  t_\${n}: { for_each: { n: [${Array.from({ length: 250 }, (_, n) => n).join()}] }, shell: 'echo \${n}' }`;
    const id = await idOf(
      ann.push({
        ...folder('echo one', many),
        'long.sh': `${'true\n'.repeat(9000)}grep '[^@]'\nthe end`,
        'data.bin': '\0'.repeat(1_200_000),
      }),
    );
    const all = await diffs(id);
    expect(all.filter(({ patch }) => /\+ +shell: echo \d+/.test(patch))).toHaveLength(250);
    expect(all.find(({ path }) => path === 'data.bin')).toMatchObject({ omitted: 'binary' });
    expect(all.find(({ path }) => path === 'long.sh')).toMatchObject({
      omitted: null,
      patch: expect.stringContaining('+the end'),
    });
    expect((await bob.approve(id, { dryRun: true, diffOf: 'data.bin' })).files.items).toMatchObject([
      { omitted: null },
    ]);
    await bob.approve(id);
    expect(await versions('t_249')).toMatchObject([{ approvedBy: 'bob' }]);
  });

  test('is made once for the same change, and gives way to its author’s later one', async () => {
    const { ann, bob, waiting, show } = await newProject();
    const [first, again] = await Promise.all([ann.push(folder('echo two')), ann.push(folder('echo two'))]);
    const { id } = first.request!;
    expect([again.request!.id, first.request!.isRepeat !== again.request!.isRepeat]).toEqual([id, true]);
    const others = await idOf(bob.push(folder('echo bob')));
    const elsewhere = await idOf(ann.push({ 'other.yaml': 'tasks: { other: { shell: "true" } }' }));
    const later = await ann.push(folder('echo three'));
    expect(later.superseded).toEqual([id]);
    expect(await show(id)).toMatchObject({ state: 'superseded', supersededBy: later.request!.id });
    expect(await waiting()).toEqual([later.request!.id, elsewhere, others]);
    // The author has gone back to what is published.
    expect(await ann.push(folder('echo one'))).toMatchObject({
      applied: true,
      superseded: [later.request!.id],
    });
    expect(await waiting()).toEqual([elsewhere, others]);
  });

  test('is rejected by another with a comment, or withdrawn by its author, and then stays closed', async () => {
    const { ann, bob, versions } = await newProject();
    const id = await idOf(ann.push(folder('echo two')));
    expect((await refusalOf(bob.turnDown('reject', id, ' '))).status).toBe(400);
    expect((await refusalOf(bob.turnDown('withdraw', id))).status).toBe(409);
    expect(await bob.turnDown('reject', id)).toMatchObject({ state: 'rejected', comment: 'No.' });
    expect((await refusalOf(bob.approve(id))).message).toBe(`Request ${id} was rejected by bob.`);
    const next = await idOf(ann.push(folder('echo two')));
    await ann.turnDown('withdraw', next);
    expect((await refusalOf(bob.approve(next))).status).toBe(409);
    expect(await versions()).toHaveLength(1);
  });

  test('keeps to the promotion or the draft that was shown, while those move on', async () => {
    const { ann, bob, toDev, pull, params, show, versions } = await newProject();
    const gitRevision = { commit: 'abc123', branch: 'main', dirty: false };
    await toDev(folder('echo two'), { revision: gitRevision });
    const promotion = await idOf(ann.promote());
    await toDev(folder('echo three'));
    await bob.approve(promotion);
    expect(await pull()).toEqual(folder('echo two'));
    expect(await show(promotion)).toMatchObject({ title: 'Promote load from dev', revision: gitRevision });
    expect((await versions())[0]).toMatchObject({ revision: gitRevision });

    const task = { ...params, task: 'load' };
    const revision = await ann.draft('load', { shell: 'echo shown' });
    const id = await idOf(ann.api.call(`POST ${TASK}/publish`, { params: task, body: { revision } }));
    await ann.draft('load', { shell: 'echo unseen' });
    await bob.approve(id);
    expect((await pull())['tasks.yaml']).toContain('echo shown');
  });

  test('is not carried out if prod has changed so that it would do something else', async () => {
    const { ann, bob, cat, pull } = await newProject();
    const other = { 'other.yaml': 'tasks: { other: { shell: "true" } }' };
    const [stale, apart] = [await idOf(ann.push(folder('echo ann'))), await idOf(ann.push(other))];
    const { fingerprint } = await cat.approve(stale, { dryRun: true });
    await cat.approve(await idOf(bob.push(folder('echo bob'))));
    for (const body of [{}, { fingerprint }, { dryRun: true }])
      expect(await refusalOf(cat.approve(stale, body))).toMatchObject({
        status: 409,
        message: expect.stringContaining('no longer'),
      });
    expect((await pull())['load.sh']).toBe('echo bob\n');
    await cat.approve(apart);
  });

  test('is closed once it can no longer be approved, and no sooner', async () => {
    const { ann, bob, cat, params, waiting, show, grant } = await newProject();
    const check = async () => {
      while (await closeOutdated(server.engine));
    };
    const other = (name: string) => ({ [`${name}.yaml`]: `tasks: { ${name}: { shell: "true" } }` });
    const variable = { params: { ...params, variable: 'v' } };
    const set = (api: Api, value: string) =>
      idOf(api.call('PUT /projects/:project/variables/:variable', { ...variable, body: { value } }));
    const [stale, apart] = [await idOf(ann.push(folder('echo ann'))), await idOf(ann.push(other('one')))];
    const [ofCat, value] = [await idOf(cat.push(other('two'))), await set(ann.api, 'a')];
    await check();
    expect(await waiting()).toEqual([value, ofCat, apart, stale]);

    await cat.approve(await set(bob.api, 'b'));
    await check();
    expect(await waiting()).toEqual([ofCat, apart, stale]);
    await grant('cat', 'viewer');
    await ann.approve(await idOf(bob.push(folder('echo bob'))));
    await check();
    expect(await waiting()).toEqual([ofCat, apart]);
    expect(await show(stale)).toMatchObject({ state: 'outdated', closedBy: null });
    expect((await refusalOf(bob.approve(stale))).message).toContain('has to ask again');

    await ann.api.call('POST /projects/:project/archive', { params, body: {} });
    await check();
    expect(await waiting()).toEqual([ofCat]);
  });

  test('does not prune a task that came after it', async () => {
    const { ann, bob, cat } = await newProject();
    const pruning = await idOf(ann.push(folder('echo two'), { prune: true }));
    await cat.approve(await idOf(bob.push({ 'other.yaml': 'tasks: { other: { shell: "true" } }' })));
    expect((await refusalOf(cat.approve(pruning))).status).toBe(409);
  });

  test('is published once, by two approvers at once or a double click', async () => {
    const { ann, bob, cat, versions } = await newProject();
    const id = await idOf(ann.push(folder('echo two')));
    const results = await Promise.allSettled([bob.approve(id), cat.approve(id), bob.approve(id)]);
    expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected', 'rejected']);
    expect(await versions()).toHaveLength(2);
  });

  test('of another project is not found', async () => {
    const [one, other] = [await newProject(), await newProject()];
    const id = await idOf(one.ann.push(folder('echo two')));
    expect((await refusalOf(other.bob.approve(id))).status).toBe(404);
    expect((await refusalOf(other.diffs(id))).status).toBe(404);
  });
});

describe('the second person', () => {
  test('is not the author, with any token or as a site administrator, nor the local token', async () => {
    const { ann, as, waiting } = await newProject();
    const id = await idOf(ann.push(folder('echo two')));
    const { token } = await ann.api.call('POST /tokens', { body: { name: 'another' } });
    const promoteAnn = (siteAdmin: boolean) =>
      server.api.call('PATCH /users/:user', { params: { user: 'ann' }, body: { siteAdmin } });
    await promoteAnn(true);
    for (const approver of [ann, as(server.clientWith(token)), as(server.api)])
      expect((await refusalOf(approver.approve(id))).status).toBe(403);
    await promoteAnn(false);
    expect(await waiting()).toEqual([id]);
  });

  test('does not use a token that the author made for them, or one that was made with that', async () => {
    const { as, bob } = await newProject();
    const id = await idOf(as(server.api).push(folder('echo two')));
    const { token } = await bob.api.call('POST /tokens', { body: { name: 'derived' } });
    for (const approver of [bob, as(server.clientWith(token))])
      expect((await refusalOf(approver.approve(id))).message).toContain('Your token was made by admin');
  });

  test('is not a service account, nor whoever issued the token of one that asks', async () => {
    const { ann, bob, as, params, versions, show } = await newProject();
    const SERVICES = '/projects/:project/service-accounts';
    await ann.api.call(`POST ${SERVICES}`, { params, body: { name: 'ci', role: 'developer' } });
    const { token } = await ann.api.call(`POST ${SERVICES}/:service/tokens`, {
      params: { ...params, service: 'ci' },
      body: { name: 'job' },
    });
    const ci = as(server.clientWith(token));
    const [ofBob, id] = [await idOf(bob.push(folder('echo bob'))), await idOf(ci.push(folder('echo two')))];
    expect(await show(id)).toMatchObject({ onBehalfOf: 'ann' });
    expect((await refusalOf(ci.approve(ofBob))).message).toContain('service account');
    expect((await refusalOf(ann.approve(id))).message).toContain('You are an author');
    await bob.approve(id);
    expect((await versions())[0]).toMatchObject({
      createdBy: `service:${params.project}:ci`,
      approvedBy: 'bob',
    });
  });

  test('cannot publish for an author who has lost the role or is disabled', async () => {
    const { bob, cat, grant } = await newProject();
    const id = await idOf(cat.push(folder('echo two')));
    const disable = (disabled: boolean) =>
      server.api.call('PATCH /users/:user', { params: { user: 'cat' }, body: { disabled } });
    await grant('cat', 'operator');
    expect((await refusalOf(bob.approve(id))).message).toContain('no longer has the role');
    await grant('cat', 'developer');
    await server.engine.query("UPDATE account SET disabled = true WHERE name = 'cat'");
    expect((await refusalOf(bob.approve(id))).status).toBe(409);
    await disable(false);
    await bob.approve(id);
  });

  test('approves switching it off too', async () => {
    const { ann, bob, as } = await newProject();
    expect((await refusalOf(bob.setRule(false))).status).toBe(403);
    expect(await as(server.api).setRule(false)).toMatchObject({ required: true });
    const { requestId } = await ann.setRule(false);
    expect(await ann.setRule(false)).toEqual({ required: true, waiting: 2, requestId });
    expect((await refusalOf(ann.approve(requestId!))).status).toBe(403);
    expect(await ann.push(folder('echo two'), { dryRun: true })).toMatchObject({ needsApproval: true });
    await bob.approve(requestId!);
    expect(await ann.push(folder('echo two'))).toMatchObject({ applied: true });
    expect(await ann.setRule(true)).toMatchObject({ required: true, waiting: 0 });
    expect((await refusalOf(as(server.apiIn('dev')).setRule(true))).status).toBe(400);
  });
});

describe('no route goes around it', () => {
  test('a roll-back, a prune and bringing an offline task back each wait', async () => {
    const { ann, bob, params, versions, show, toDev } = await newProject(undefined, open);
    const task = { ...params, task: 'load' };
    const rollBack = (versionNumber: number) =>
      ann.api.call(`POST ${TASK}/versions/:versionNumber/roll-back`, {
        params: { ...task, versionNumber },
        body: {},
      });
    await ann.push(folder('echo two'));
    await ann.setRule(true);
    expect((await show(await idOf(rollBack(1)))).title).toBe('Roll back load to version 1');
    expect(
      await ann.push({ 'none.yaml': 'tasks: { none: { shell: echo } }' }, { prune: true }),
    ).toMatchObject({
      applied: false,
    });
    await ann.api.call(`POST ${TASK}/operations`, { params: task, body: { operation: 'offline' } });
    expect(
      (
        await refusalOf(
          ann.api.call(`POST ${TASK}/operations`, { params: task, body: { operation: 'start' } }),
        )
      ).status,
    ).toBe(409);
    await toDev(folder('echo two'));
    for (const back of [() => rollBack(2), () => ann.push(folder('echo two')), () => bob.promote()])
      expect(await back()).toMatchObject({ applied: false, changes: [{ change: 'back_online' }] });
    expect(await versions()).toHaveLength(2);
  });

  test('a rename waits', async () => {
    const { ann, bob, project, versions, diffs } = await newProject();
    const id = await idOf(rename(ann.api, project, 'load', 'fetch'));
    expect(await diffs(id)).toMatchObject([
      { path: 'fetch', task: { change: 'renamed', notes: ['It was called load.'] } },
    ]);
    expect(await versions('load')).toHaveLength(1);
    await bob.approve(id);
    expect((await versions('fetch'))[0]).toMatchObject({ approvedBy: 'bob' });
  });

  test('a draft is not run, rerun or backfilled', async () => {
    const { ann, params, project } = await newProject(undefined, open);
    const { api } = ann;
    const [task, fresh] = [
      { ...params, task: 'load' },
      { ...params, task: 'fresh' },
    ];
    await ann.draft('load', { shell: 'echo draft', schedule: { daily: '07:00' } });
    await api.call('POST /projects/:project/tasks', {
      params,
      body: { name: 'fresh', definition: { shell: 'echo draft', schedule: { daily: '07:00' } } },
    });
    const { id: instanceId } = await api.call(`POST ${TASK}/test-run`, { params: task, body: {} });
    await server.world.drain(['load']);
    await ann.setRule(true);

    const range = { ranges: [{ from: '2027-02-01', to: '2027-02-01' }] };
    const refused = [
      () => api.call(`POST ${TASK}/test-run`, { params: task, body: {} }),
      () => api.call(`POST ${TASK}/run`, { params: fresh, body: {} }),
      () =>
        api.call('POST /instances/:instanceId/operations', {
          params: { instanceId },
          body: { operation: 'rerun' },
        }),
    ];
    for (const call of refused)
      expect((await refusalOf(call())).message).toContain('A draft cannot run here');
    expect(
      (
        await refusalOf(
          api.call('POST /instances/:instanceId/run-group/rerun', { params: { instanceId }, body: {} }),
        )
      ).status,
    ).toBe(409);
    expect(
      (
        await refusalOf(
          api.call('POST /projects/:project/backfills', { params, body: { task: 'fresh', ...range } }),
        )
      ).status,
    ).toBe(404);
    await api.call('POST /projects/:project/backfills', { params, body: { task: 'load', ...range } });
    await api.call(`POST ${TASK}/run`, { params: task, body: {} });
    const ofDrafts = await server.engine.query(
      `SELECT i.id, i.state FROM instance i JOIN version v ON v.id = i.version_id JOIN project p ON p.id = i.project_id
       WHERE v.is_draft AND p.name = $1`,
      [project],
    );
    expect(ofDrafts).toEqual([{ id: instanceId, state: 'failed' }]);
  });

  test('a test run that has not started is cancelled when approval is switched on', async () => {
    const { ann, params } = await newProject(undefined, open);
    const input = { params: { ...params, task: 'load' }, body: {} };
    await ann.draft('load', { shell: 'echo draft' });
    const ofDraft = await ann.api.call(`POST ${TASK}/test-run`, input);
    const published = await ann.api.call(`POST ${TASK}/run`, input);
    await ann.setRule(true);
    const show = ({ id }: { id: number }) =>
      ann.api.call('GET /instances/:instanceId', { params: { instanceId: id } });
    expect([await show(ofDraft), await show(published)]).toMatchObject([
      { state: 'skipped', reason: 'dropped' },
      { state: 'queued' },
    ]);
  });

  test('a push that was planned before approval was switched on is planned again', async () => {
    const { ann, project } = await newProject(undefined, open);
    const { engine } = server;
    const files = new Map(
      Object.entries(folder('echo two')).map(([path, text]) => [
        path,
        { content: Buffer.from(text), executable: false },
      ]),
    );
    const plan = await pushChange.plan(new Snapshot(engine, engine.clock.now()), {
      project,
      files,
      actor: admin,
    });
    expect(plan.answer.applied).toBe(true);
    await ann.setRule(true);
    await expect(engine.transact((tx) => pushChange.commit!(tx, plan.decision))).rejects.toBeInstanceOf(
      StalePlan,
    );
  });

  test('a file that was stored without approval is shown whole once a task is to use it', async () => {
    const files = {
      'tasks.yaml': 'tasks: { load: { sql: { connection: wh, file: a.sql } } }',
      'a.sql': 'select 1',
    };
    const { ann, bob, params, diffs, versions } = await newProject(files);
    const store = (script: string) => ann.push({ ...files, 'x.sh': script, 'README.md': script });
    expect(await store('echo shown\n')).toMatchObject({ applied: true, changes: [] });
    const revision = await ann.draft('load', { shell: 'sh x.sh README.md' });
    const id = await idOf(
      ann.api.call(`POST ${TASK}/publish`, { params: { ...params, task: 'load' }, body: { revision } }),
    );
    const patch = expect.stringContaining('+echo shown');
    expect(await diffs(id)).toMatchObject([
      { path: 'load' },
      { path: 'README.md', patch },
      { path: 'x.sh', patch },
    ]);
    await bob.push({ ...files, 'x.sh': 'echo unseen\n' });
    expect((await refusalOf(bob.approve(id))).message).toContain('no longer');
    expect(await versions()).toHaveLength(1);
  });

  test('nor does renaming, archiving, restoring or deleting the project', async () => {
    const { ann, bob, project: old, toDev } = await newProject();
    const project = `${old}_new`;
    const change = (what: 'archive' | 'restore' | 'delete', api = ann.api) =>
      api.call(`POST /projects/:project/${what}`, { params: { project }, body: {} });
    await toDev(folder('echo two'));
    const id = await idOf(ann.promote());
    await ann.api.call('POST /projects/:project/rename', {
      params: { project: old },
      body: { name: project },
    });
    for (const what of ['archive', 'delete'] as const) await change(what, server.apiIn('dev'));
    expect(await bob.approve(id)).toMatchObject({ applied: true });
    expect(await ann.push(folder('echo three'))).toMatchObject({ applied: false, request: { project } });

    await change('archive');
    expect((await refusalOf(change('delete'))).status).toBe(409);
    await change('restore');
    expect(await ann.push(folder('echo two'))).toMatchObject({
      applied: false,
      changes: [{ change: 'back_online' }],
    });
  });

  test('the engine refuses a caller that does not know of approval, and its own publishes go on', async () => {
    const tagged = `  part: { shell: echo, schedule: { daily: '01:00' }, tags: [ods] }
  rest: { shell: echo, schedule: { daily: '01:00' }, tags: [ods] }
  sum: { shell: echo, schedule: { daily: '02:00' }, depends_on: [{ tag: ods }] }`;
    const { ann, project, versions, waiting } = await newProject(folder('true', tagged));
    const { engine } = server;
    const request = { project, tasks: [{ name: 'new', definition: { shell: 'echo' } }], actor: admin };
    await expect(
      planPublish(
        new Snapshot(engine, engine.clock.now()),
        await requireProject(engine, project, 'prod'),
        request,
      ),
    ).rejects.toMatchObject({ kind: 'forbidden' });

    await ann.api.call(`POST ${TASK}/operations`, {
      params: { project, task: 'part' },
      body: { operation: 'offline' },
    });
    expect(await versions('sum')).toHaveLength(2);
    await ann.api.call('PUT /projects/:project/connections/:connection', {
      params: { project, connection: 'wh' },
      body: { settings: { type: 'postgres', host: '127.0.0.1', database: 'wh', user: 'etl' } },
    });
    expect(
      await engine.query(
        'SELECT FROM stale_tables s JOIN project p ON p.id = s.project_id WHERE p.name = $1',
        [project],
      ),
    ).toEqual([]);
    expect(await waiting()).toEqual([]);
  });

  test('every route that takes a definition or files is one of those that are tried here', () => {
    const takingCode = Object.entries(routes)
      .filter(([, route]) => 'body' in route && !('readOnly' in route))
      .filter(([, { body }]: [string, { body?: { shape?: object } }]) =>
        ['definition', 'files'].some((field) => field in (body?.shape ?? {})),
      );
    expect(takingCode.map(([key]) => key).sort()).toEqual([
      'POST /projects/:project/push',
      'POST /projects/:project/tasks',
      `PUT ${TASK}/draft`,
    ]);
  });
});

describe('variables', () => {
  const VARIABLE = '/projects/:project/variables/:variable';

  async function withVariable() {
    const made = await newProject({ 'tasks.yaml': "tasks: {load: {shell: '${var:tool} x'}}" }, open);
    const params = { project: made.project, variable: 'tool' };
    const set = (api: Api, value: string) => api.call(`PUT ${VARIABLE}`, { params, body: { value } });
    await set(made.ann.api, 'echo');
    await made.ann.setRule(true);
    return {
      ...made,
      set,
      remove: (api: Api) => api.call(`DELETE ${VARIABLE}`, { params, body: {} }),
      values: async () =>
        (await server.api.call('GET /projects/:project/variables', { params })).map(({ value }) => value),
    };
  }

  test('one is set or removed only once a second person has approved that value', async () => {
    const { ann, bob, params, set, remove, values, show, diffs } = await withVariable();
    const id = await idOf(set(ann.api, 'rm'));
    expect((await set(ann.api, 'rm')).request).toMatchObject({ id, isRepeat: true });
    expect((await show(id)).title).toBe('Set the variable tool');
    expect(await diffs(id)).toMatchObject([{ path: '${var:tool}', patch: '-echo\n+rm\n' }]);
    expect((await bob.approve(id, { dryRun: true })).notes).toEqual([
      { message: 'These tasks will run with the new value: load.' },
    ]);
    expect((await refusalOf(ann.approve(id))).status).toBe(403);
    expect(await values()).toEqual(['echo']);
    await bob.approve(id);
    expect(await values()).toEqual(['rm']);

    const removal = await idOf(remove(bob.api));
    expect(await values()).toEqual(['rm']);
    await ann.approve(removal);
    const { items } = await server.api.call('GET /projects/:project/variable-history', { params, query: {} });
    expect(items).toMatchObject([
      { after: null, by: 'bob', approvedBy: 'ann' },
      { after: 'rm', by: 'ann', approvedBy: 'bob' },
      { after: 'echo', approvedBy: null },
    ]);
  });

  test('the dependencies on a table that it names follow at the approval', async () => {
    const { ann, bob, set, versions } = await withVariable();
    const sql = (query: string) => ({
      sql: { connection: 'pg', query },
      schedule: { daily: '02:00' },
      depends_on: 'auto',
    });
    const tasks = { fill: sql('INSERT INTO mart.t SELECT 1'), read: sql('SELECT * FROM ${var:tool}.t') };
    await bob.approve(await idOf(ann.push({ 'sql.yaml': JSON.stringify({ tasks }) })));
    const id = await idOf(set(ann.api, 'mart'));
    expect(await versions('read')).toHaveLength(1);
    await bob.approve(id);
    expect(await versions('read')).toHaveLength(2);
  });

  test("a request gives way to its author's next for that variable, and not to a push", async () => {
    const { ann, bob, cat, set, values, show, waiting } = await withVariable();
    const [first, second] = [await idOf(set(ann.api, 'a')), await idOf(set(ann.api, 'b'))];
    expect(await show(first)).toMatchObject({ state: 'superseded', supersededBy: second });
    const pushed = await idOf(ann.push(folder('echo two'), { prune: true }));
    await bob.approve(await idOf(set(cat.api, 'c')));
    expect((await refusalOf(bob.approve(second))).message).toContain('would no longer make the change');
    expect(await waiting()).toEqual([pushed, second]);
    expect(await set(ann.api, 'c')).toEqual({ before: 'c' });
    expect([await waiting(), await values()]).toEqual([[pushed], ['c']]);
  });
});

describe('upkeep', () => {
  const followUp = async () => {
    while (await followUpRequests(server.engine));
    await processAlerts(server.engine);
  };

  test('the channels hear of a request, and of what became of it', async () => {
    const { ann, bob, project } = await newProject();
    const receiver = await newReceiver();
    await ann.api.call('PUT /projects/:project/channels/:channel', {
      params: { project, channel: 'team' },
      body: { settings: { type: 'webhook' }, url: receiver.url, isDefault: true },
    });
    const deliverAll = async () => {
      await followUp();
      await server.world.at(server.engine.clock.now() + 60_000);
      const [{ id }] = await server.engine.query<{ id: number }>('SELECT max(id) AS id FROM channel');
      await deliver(
        server.engine,
        { secretKey: server.secretKey, publicUrl: 'https://daywheel.test' },
        (await claimChannel(server.engine, id))!,
      );
      return receiver.bodies().at(-1);
    };
    const id = await idOf(ann.push(folder('echo two')));
    expect(JSON.stringify(await deliverAll())).toMatch(
      new RegExp(`ann asks: Push load.*/projects/${project}/requests/${id}`),
    );
    await bob.turnDown('reject', id, 'Not today.');
    expect(JSON.stringify(await deliverAll())).toMatch(/rejected by bob.*Not today/);
  });

  test('only so many wait, and old ones expire and are removed', async () => {
    const { ann, show, waiting } = await newProject();
    const push = (n: number) => ann.push({ [`${n}.yaml`]: `tasks: { t${n}: { shell: echo } }` });
    const id = await idOf(push(0));
    await server.engine.query(
      `INSERT INTO publish_request (project_id, kind, state, author, digest, summary, created_at)
       SELECT project_id, kind, state, 'bob', n, summary, created_at FROM publish_request, generate_series(2, $2) n WHERE id = $1`,
      [id, MAX_WAITING_REQUESTS],
    );
    expect((await refusalOf(push(1))).message).toContain('no room');

    server.world.clock.set(server.engine.clock.now() + 31 * DAY);
    await followUp();
    expect([await waiting(), (await show(id)).state]).toEqual([[], 'expired']);
    expect(await server.engine.query('SELECT FROM publish_request_part')).toEqual([]);
    server.world.clock.set(server.engine.clock.now() + 3 * DAY);
    await sweep(server.world, { instances: 2 * DAY });
    expect(
      await server.engine.query('SELECT FROM publish_request UNION ALL SELECT FROM publish_request_diff'),
    ).toEqual([]);
  });
});
