import { readTaskFile, writeTaskFile } from '../../src/definition/task-file';
import { translate } from '../../src/messages/message';

const read = (wait: string) =>
  readTaskFile('t.yaml', `tasks:\n  a:\n    virtual: true\n    wait_for:\n      ${wait}\n`)!;

test.each([
  ['file: drop/x.done', 5, /wait_for.file: "drop\/x.done" is not an absolute path/],
  ['every: 1m', 4, /file.*sql.*http.*shell/],
  ['file: /x\n      shell: ls', 6, /either/],
  ['file: /x\n      every: 0', 6, /zero/],
  ['file: /x\n      timeout: 1h', 6, /write wait_timeout/],
  ['file: /x_${bizdat}', 5, /bizdate/],
  ['http: example.com', 5, /http/],
  ['sql: { query: SELECT 1 }', 5, /wait_for.sql.connection/],
])('wait_for with %j is refused at line %d', (wait, line, cause) => {
  const [problem] = read(wait).problems;
  expect({ ...problem, message: translate(problem.message, 'en') }).toMatchObject({
    file: 't.yaml',
    line,
    message: expect.stringMatching(cause),
  });
});

test("a pulled wait reads the same, and a request's body keeps its types", () => {
  const { tasks } = read("http: { url: 'https://example.com', body: { n: 1, text: '1' } }\n      every: 90s");
  expect(tasks[0].definition.wait_for).toEqual({
    http: { url: 'https://example.com', body: { n: 1, text: '1' } },
    every: '1m30s',
  });
  expect(readTaskFile('t.yaml', writeTaskFile(tasks))!.tasks[0].definition).toEqual(tasks[0].definition);
});
