import type { TaskDefinition } from '@daywheel/core/definition/task';
import { createTestServer, refusalOf, type TestServer } from './support/server';

const TASK = '/projects/:project/tasks/:task';
const project = 'default';
let server: TestServer;
beforeAll(async () => {
  server = await createTestServer();
});
afterAll(() => server.close());

async function save(task: string, definition: TaskDefinition, api = server.api) {
  const params = { project, task };
  const { revision } = await api.call(`GET ${TASK}`, { params });
  return api.call(`PUT ${TASK}/draft`, { params, body: { revision, definition } });
}

async function keptOf(task: string) {
  const entries = await server.api.call(`GET ${TASK}/drafts`, { params: { project, task } });
  return Promise.all(
    entries.map(async ({ revision: revisionNumber, savedBy }) => {
      const params = { project, task, revisionNumber };
      return {
        savedBy,
        ...(await server.api.call(`GET ${TASK}/drafts/:revisionNumber`, { params })).definition,
      };
    }),
  );
}

test("many saves push out neither a colleague's last draft nor the code of another type", async () => {
  const [ann, bob] = await Promise.all(
    ['ann', 'bob'].map((name) => server.addUser(name, { default: 'developer' })),
  );
  await server.push({ 'a.yaml': 'tasks: {busy: {shell: echo pushed}}' });
  await save('busy', { shell: 'echo by ann' }, ann!.api);
  await save('busy', { shell: 'echo by bob' }, bob!.api);
  for (let n = 1; n <= 23; n++) await save('busy', { python: `print(${n})` }, bob!.api);

  const kept = await keptOf('busy');
  expect(kept[0]).toEqual({ savedBy: 'bob', python: 'print(23)' });
  expect(kept.slice(19)).toMatchObject([
    { savedBy: 'bob', python: 'print(4)' },
    { savedBy: 'bob', shell: 'echo by bob' },
    { savedBy: 'ann', shell: 'echo by ann' },
    { savedBy: null, shell: 'echo pushed' },
  ]);
});

test('a discarded draft is kept', async () => {
  await server.push({ 'a.yaml': 'tasks: {dropped: {shell: echo pushed}}' });
  const { revision } = await save('dropped', { shell: 'echo an afternoon of work' });
  await server.api.call(`DELETE ${TASK}/draft`, { params: { project, task: 'dropped' }, body: { revision } });
  expect(await keptOf('dropped')).toContainEqual(
    expect.objectContaining({ shell: 'echo an afternoon of work' }),
  );
});

test('a workflow with an error is saved, but neither run nor published until it is mended', async () => {
  const params = { project, task: 'flow' };
  const workflow = (operator: string) => ({
    text: `schedule:\n  daily>: 03:15:00\n+first:\n  ${operator}>: hi\n`,
  });
  const publish = (revision: number) =>
    server.api.call(`POST ${TASK}/publish`, { params, body: { revision } });
  const broken = await server.api.call('POST /projects/:project/tasks', {
    params,
    body: { name: 'flow', definition: { workflow: workflow('ecko') } },
  });
  expect((await server.api.call(`GET ${TASK}`, { params })).draft.workflow).toEqual(workflow('ecko'));
  const refused = { status: 400, problems: [{ line: 4, message: expect.stringContaining('ecko') }] };
  expect(await refusalOf(publish(broken.revision))).toMatchObject(refused);
  expect(await refusalOf(server.api.call(`POST ${TASK}/test-run`, { params }))).toMatchObject(refused);

  await publish((await save('flow', { workflow: workflow('echo') })).revision);
  expect((await server.api.call(`GET ${TASK}`, { params })).schedule).toEqual({ daily: '03:15:00' });
});
