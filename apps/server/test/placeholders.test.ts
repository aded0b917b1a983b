import { createTestServer, refusalOf, type TestServer } from './support/server';

const TASK = '/projects/:project/tasks/:task';
let server: TestServer;
beforeAll(async () => {
  server = await createTestServer();
});
afterAll(() => server.close());

test("a push is refused at the line of a query's file that holds another scheduler's template", async () => {
  const files = {
    'a.yaml': 'tasks: {a: {sql: {connection: dw, file: a.sql}}}',
    'a.sql': "SELECT\n'{{ ds }}'",
  };
  expect(await refusalOf(server.push(files))).toMatchObject({
    problems: [{ file: 'a.sql', line: 2, message: expect.stringContaining('Airflow') }],
  });
});

test('a draft with a near miss is saved, but neither run nor published', async () => {
  const params = { project: 'default', task: 'miss' };
  const { revision } = await server.api.call('POST /projects/:project/tasks', {
    params,
    body: { name: 'miss', definition: { shell: 'date\necho ${biz_date}' } },
  });
  const refused = {
    status: 400,
    problems: [{ message: expect.stringMatching(/Line 2: .* Write \$\{bizdate\}/) }],
  };
  expect(
    await refusalOf(server.api.call(`POST ${TASK}/publish`, { params, body: { revision } })),
  ).toMatchObject(refused);
  expect(await refusalOf(server.api.call(`POST ${TASK}/test-run`, { params }))).toMatchObject(refused);
});
