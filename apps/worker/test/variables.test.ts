import { writeFileSync } from 'node:fs';
import { variablesOfInstance } from '@daywheel/engine/features/projects/variables/of-attempts';
import { startHttpServer } from './support/http-server';
import { CANARY, eventually } from './support/rig';
import { Run, useWorkflows } from './support/workflows';

const { rig, run: runWorkflow, start } = useWorkflows();
let site: Awaited<ReturnType<typeof startHttpServer>>;
beforeAll(async () => (site = await startHttpServer()));
afterAll(() => site.close());

const set = (values: Record<string, string>) => rig.setVariables(values);

const recorded = async (id: number) =>
  (await variablesOfInstance(rig.engine, id)).map(
    ({ attempt, name, value }) => `${attempt} ${name}=${value}`,
  );

const NOT_FOR_CODE = 'The variable "hostile" is not written into code';
const HOSTILE = `${CANARY} \${secret:pin} \${bizdate}`;

beforeAll(async () => {
  await set({ schema: 'dev', suffix: '', hostile: HOSTILE });
  await rig.setSecret('pin', '987654');
});

test('each attempt records what it ran with, and a rerun takes the current values', async () => {
  await set({ region: 'eu', probed: '/', unused: 'x' });
  const id = await rig.launch({
    shell: '# ${var:gone}\necho ${var:region} t${var:suffix} ${table}',
    params: { table: '${var:schema}.orders' },
    wait_for: { file: '${var:probed}' },
  });
  expect(await rig.ended(id)).toMatchObject({ state: 'succeeded', log: 'eu t dev.orders\n' });
  await set({ region: 'us' });
  await new Run(rig, id).operate('rerun');
  expect((await rig.ended(id)).log).toBe('us t dev.orders\n');
  expect(await recorded(id)).toEqual([
    '2 region=us',
    '2 schema=dev',
    '2 suffix=',
    '1 region=eu',
    '1 schema=dev',
    '1 suffix=',
  ]);
  expect((await rig.run({ shell: 'echo ${var:regoin}' })).message).toBe(
    'The variable "regoin" is not set. Did you mean "region"?',
  );
});

test('a value stays data in a shell and in Python', async () => {
  const env = { TEXT: '${var:hostile}' };
  expect((await rig.run({ shell: 'printf %s "$TEXT"', env })).log).toBe(HOSTILE);
  expect((await rig.run({ shell: 'echo "${var:hostile}"' })).message).toContain(NOT_FOR_CODE);
  expect((await rig.run({ python: 'print("${var:hostile}")' })).message).toContain(NOT_FOR_CODE);
  const files = { 'a.py': 'import os\nprint("${var:schema}", os.environ["TEXT"], end="")' };
  expect((await rig.run({ python: { file: 'a.py' }, env }, { files })).log).toBe(`dev ${HOSTILE}`);
});

test("bash's substrings keep their meaning", async () => {
  const logOf = async (shell: string, more = {}) => (await rig.run({ shell, ...more })).log.trim();
  expect(await logOf('var=abcd; n=2; echo ${var:1} ${var:n} ${var:n:1} ${var:-x} ${var:schema}')).toBe(
    'bcd cd c abcd dev',
  );
  expect(await logOf('echo ${var:n}', { env: { var: 'abcd' }, params: { n: '3' } })).toBe('d');
  expect(await logOf('for var in a; do schema=${var:schema}; echo $schema; done')).toBe('dev');
  expect(await logOf("echo '${'${var:schema}'}'")).toBe('${var:schema}');
  const { lines } = await runWorkflow(`
+a:
  sh>: var=abcd; n=2; echo \${var:n} \${var:1} '$\${var:schema}' \${var:schema}
  shell: [bash]`);
  expect(lines).toEqual(['cd bcd ${var:schema} dev']);
});

test('a variable may give the host of a request, and is encoded further on', async () => {
  await set({ api: `${site.url}/~v1`, sneaky: `${site.url}/\${secret:pin}` });
  const http = {
    url: '${var:api}/x?q=${var:hostile}',
    headers: { key: '${secret:pin}' },
    body: { a: '${var:hostile}' },
  };
  expect((await rig.run({ http })).state).toBe('succeeded');
  const { url, body } = site.received.at(-1)!;
  expect([url.pathname, url.searchParams.get('q'), JSON.parse(body)]).toEqual([
    '/~v1/x',
    HOSTILE,
    { a: HOSTILE },
  ]);
  const before = site.received.length;
  expect((await rig.run({ http: '${var:sneaky}' })).state).toBe('failed');
  expect(site.received).toHaveLength(before);
});

test('in a condition a value is a string, and one that skips the task is recorded', async () => {
  await set({ enabled: 'false', quote: "' || true || '" });
  const stateOf = async (when: string) => (await rig.run({ shell: 'true', when })).state;
  expect(await stateOf("${var:schema} === 'dev' && 'a ${var:schema}' === \"a dev\"")).toBe('succeeded');
  expect(await stateOf("'${var:quote}' === 'x' || ${var:quote} === 'x'")).toBe('skipped');
  const id = await rig.launch({ shell: 'true', when: '${var:enabled}' });
  expect((await rig.ended(id)).state).toBe('skipped');
  expect(await recorded(id)).toEqual(['null enabled=false']);
});

test("a workflow's run keeps the value that it first read, until it is rerun", async () => {
  await set({ stage: 'one', greeting: 'a; b' });
  const run = await start(
    `
+first:
  sh>: echo \${var:stage} "$TEXT"; until [ -e OUT/changed ]; do sleep 0.02; done
  _env: { TEXT: '\${var:greeting}' }
+then:
  if>: \${ \${var:stage} == 'one' }
  _do: { echo>: 'still \${var:stage}' }`,
  );
  await eventually(async () => expect(await recorded(run.id)).toContain('1 stage=one'));
  await set({ stage: 'two' });
  writeFileSync(`${rig.folder}/changed`, '');
  expect((await run.ended()).lines).toEqual(['one a; b', 'still one']);
  await run.operate('rerun');
  await run.ended();
  expect(await recorded(run.id)).toEqual([
    '2 greeting=a; b',
    '2 stage=two',
    '1 greeting=a; b',
    '1 stage=one',
  ]);
});

test('a value stays data in a workflow, through exports, loops and a rerun that keeps their steps', async () => {
  await set({ words: 'a; echo ran', list: '["a; echo ran"]' });
  const messageOf = async (run: Run) => (await run.ended(), (await run.steps()).at(-1)!.message);
  const refused = (name: string) => `The variable "${name}" is not written into a step's command`;
  expect(
    await messageOf(await start('_export: {w: "${var:words}"}\n+a: {sh>: "echo ${w.toUpperCase()}"}')),
  ).toContain(refused('words'));
  expect(await messageOf(await start(`+a: {http>: "${site.url}/\${var:words}"}`))).toContain(
    refused('words'),
  );
  expect(await messageOf(await start('+a: {echo>: "${var:hostile}"}'))).toContain(
    'cannot use the variable "hostile"',
  );

  const loop = await start('+a: {for_each>: {item: "${var:list}"}, _do: {sh>: "echo ${item}"}}');
  expect(await messageOf(loop)).toContain(refused('list'));
  await set({ list: '["b"]' });
  await loop.operate('rerun', { from: 'failed' });
  expect((await loop.ended()).lines).not.toContain('ran');
  await loop.operate('rerun');
  expect(await loop.ended()).toMatchObject({ state: 'succeeded' });
});
