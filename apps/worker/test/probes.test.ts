import { chmodSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { MAX_PROBES_AT_ONCE } from '@daywheel/core/limits';
import { probeNow } from '@daywheel/engine/features/waits/operations';
import { startHttpServer } from './support/http-server';
import { probed } from './support/probes';
import { CANARY, eventually, isAlive, useRig } from './support/rig';

const rig = useRig({ concurrency: 1 });
const gate = (wait: object, more = {}) => ({ virtual: true, wait_for: wait, ...more });
const probeAgain = (id: number) => rig.engine.transact((tx) => probeNow(tx, [id], { cause: 'probe' }));

test('a task starts when a file matches its glob, and leaves the only slot to others meanwhile', async () => {
  const file = `${rig.folder}/drop é/orders_\${bizdate}_[0-9]*.csv`;
  const id = await rig.launch({ shell: 'echo loaded', wait_for: { file, every: '1s' } });
  expect(await probed(rig, id)).toEqual({
    outcome: 'not_yet',
    target: `${rig.folder}/drop é/orders_20230921_[0-9]*.csv`,
    answer: `The project's tasks see no folder ${rig.folder}/drop é.`,
  });
  expect(await rig.run({ shell: 'true' })).toMatchObject({ state: 'succeeded' });
  mkdirSync(`${rig.folder}/drop é`);
  writeFileSync(`${rig.folder}/drop é/orders_20230921_x.csv`, '');
  await eventually(async () =>
    expect(await probed(rig, id)).toMatchObject({ answer: 'The file is not there.' }),
  );
  writeFileSync(`${rig.folder}/drop é/orders_20230921_1 a.csv`, '');
  expect(await rig.ended(id)).toMatchObject({ state: 'succeeded', log: 'loaded\n' });
});

test('a path is never code, and a value given at run time is never a wildcard', async () => {
  const odd = `it's "$(touch ran)" \`id\`; {a,b} ~`;
  for (const name of [odd, 'plain', '[p]*\\']) writeFileSync(`${rig.folder}/${name}`, '');
  const outcomeFor = async (name: string) => {
    const task = gate({ file: `${rig.folder}/\${name}` }, { params: { name: 'x' } });
    return (await probed(rig, await rig.launch(task, { params: { name } }))).outcome;
  };
  expect(await outcomeFor(odd)).toBe('met');
  expect(await outcomeFor('[p]*\\')).toBe('met');
  expect(await outcomeFor('pl*')).toBe('not_yet');
  expect(await outcomeFor(`x; touch ${rig.folder}/ran`)).toBe('not_yet');
  expect(existsSync(`${rig.folder}/ran`)).toBe(false);
});

test('a secret in a path matches only itself, and is not shown', async () => {
  await rig.setSecret('folder', 'hid*den');
  const id = await rig.launch(gate({ file: `${rig.folder}/\${secret:folder}/done` }));
  expect(await probed(rig, id)).toMatchObject({
    target: `${rig.folder}/\${secret:folder}/done`,
    answer: `The project's tasks see no folder ${rig.folder}/***.`,
  });
});

test.each([
  ['/', 'hidden/done', "The project's tasks see no folder /***."],
  ['', '/hidden/done', "The project's tasks see no folder ***."],
  ['', 'hidden*', '"${secret:path}" is not an absolute path.'],
])('no part of a secret is shown when the path is %j and %j', async (start, secret, answer) => {
  await rig.setSecret('path', secret);
  const id = await rig.launch(gate({ file: `${start}\${secret:path}` }));
  expect((await probed(rig, id)).answer).toContain(answer);
});

test("a path may name the task's neighbouring sessions through a parameter", async () => {
  const task = gate(
    { file: '/after/${next}' },
    { schedule: { daily: '18:00' }, params: { next: '${next_session_date}' } },
  );
  expect(await probed(rig, await rig.launch(task))).toMatchObject({ target: '/after/2023-09-23' });
});

test('a path may hold a value, and a wait may be on a workflow', async () => {
  const file = `${rig.folder}/\${previous.name ?? first}`;
  const id = await rig.launch({ workflow: { text: '+a:\n  echo>: hello\n' }, wait_for: { file } });
  expect(await probed(rig, id)).toMatchObject({ outcome: 'not_yet', target: `${rig.folder}/first` });
  writeFileSync(`${rig.folder}/first`, '');
  await probeAgain(id);
  expect(await rig.ended(id)).toMatchObject({ state: 'succeeded' });
});

test("a probe sees what its project's tasks see, and no more", async () => {
  const { log } = await rig.run({
    shell: 'mkdir -p "$XDG_CACHE_HOME"; touch "$XDG_CACHE_HOME/own"; echo "$XDG_CACHE_HOME/own"',
  });
  const outcomeIn = async (project: string, file: string) =>
    (await probed(rig, await rig.launch(gate({ file }), { project }))).outcome;
  expect(await outcomeIn('default', log.trim())).toBe('met');
  expect(await outcomeIn('other', log.trim())).not.toBe('met');
  mkdirSync(`${rig.folder}/closed`);
  chmodSync(`${rig.folder}/closed`, 0);
  expect(await outcomeIn('default', `${rig.folder}/closed/below/file`)).toBe('broken');
  chmodSync(`${rig.folder}/closed`, 0o700);
});

test("a command has its task's files and secrets, and its answer shows its output without them", async () => {
  await rig.setSecret('canary', CANARY);
  const files = { 'ready.sh': `#!/bin/sh\necho "no $1 yet: $TOKEN"; test -e ${rig.folder}/ready` };
  const task = gate({ shell: './ready.sh ${bizdate}' }, { env: { TOKEN: '${secret:canary}' } });
  const id = await rig.launch(task, { files });
  const { answer, ...probe } = await probed(rig, id);
  expect(probe).toEqual({ outcome: 'not_yet', target: './ready.sh 20230921' });
  expect(answer).toMatch(/^The command exited with status 1: no 20230921 yet: \*\*\*$/);
  writeFileSync(`${rig.folder}/ready`, '');
  await probeAgain(id);
  await eventually(async () => expect(await probed(rig, id)).toMatchObject({ outcome: 'met' }));
  expect(await probed(rig, await rig.launch(gate({ shell: 'no-such-command' })))).toMatchObject({
    outcome: 'broken',
    answer: expect.stringMatching(/status 127: .*no-such-command: .*not found/),
  });
});

test('a URL is ready with a 2xx, not yet with a 404, and cannot be probed with a 401 or no answer', async () => {
  const server = await startHttpServer();
  const probeOf = async (query: string, more = {}) => {
    const task = gate({ http: `${server.url}/\${name}?${query}` }, { params: { name: 'x' }, ...more });
    return probed(rig, await rig.launch(task, { params: { name: 'a b&c' } }));
  };
  expect(await probeOf('status=204')).toMatchObject({
    outcome: 'met',
    target: `${server.url}/a%20b%26c?status=204`,
  });
  expect(await probeOf('status=404')).toMatchObject({
    outcome: 'not_yet',
    answer: 'The server answered 404 Not Found.',
  });
  expect(await probeOf('status=401')).toMatchObject({ outcome: 'broken' });
  expect(await probeOf('hang=1', { timeout: '1s' })).toMatchObject({
    outcome: 'broken',
    answer: 'The probe had no answer within 1s.',
  });
  server.close();
});

test("probes that hang delay neither another project's probes nor any task, and end with their worker", async () => {
  const worker = await rig.startWorker({ pool: 'hanging', concurrency: 1 });
  const pool = { pool: 'hanging' };
  const hanging = gate({ shell: `echo $BASHPID >> ${rig.folder}/hanging; exec sleep 600` }, pool);
  for (let n = 0; n <= MAX_PROBES_AT_ONCE; n++) await rig.launch(hanging);
  const pids = await rig.pids('hanging', MAX_PROBES_AT_ONCE);
  const theirs = await rig.launch(
    { shell: 'true', wait_for: { shell: 'true' }, ...pool },
    { project: 'other' },
  );
  expect(await rig.ended(theirs)).toMatchObject({ state: 'succeeded' });
  expect(await rig.run({ shell: 'true', wait_for: { file: '/' }, ...pool })).toMatchObject({
    state: 'succeeded',
  });
  await rig.pids('hanging', MAX_PROBES_AT_ONCE);
  await worker.drain();
  expect(pids.filter(isAlive)).toEqual([]);
  expect(
    await rig.engine.query(
      "SELECT DISTINCT worker_id, outcome FROM wait WHERE pool = 'hanging' AND state = 'probing'",
    ),
  ).toEqual([{ worker_id: null, outcome: null }]);
});
