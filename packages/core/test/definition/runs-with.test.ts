import { readTaskFile } from '../../src/definition/task-file';
import { translate } from '../../src/messages/message';

const problemsOf = (...lines: string[]) =>
  readTaskFile('a.yaml', `tasks:\n  a:\n${lines.map((line) => `    ${line}\n`).join('')}`).problems.map(
    ({ line, message }) => `${line}: ${translate(message, 'en')}`,
  );

test.each([
  [
    ['connections: [warehouse]', 'shell: |', '  true', '  x ${connection:warehose.url}'],
    /^6: .*not list.*"warehouse"/,
  ],
  [['shell: x', 'env:', '  URL: ${connection:warehouse.url}'], /^5: env.URL: .*not list/],
  [['connections: w', 'shell: x ${connection:w.uri}'], /^4: .*one of url, host/],
  [['connections: w', 'python: print("${connection:w}")'], /^4: .*one of url, host/],
  [['connections: w', 'shell: x ${connection.w.url}'], /^4: .*one of url, host/],
  [['python: { file: a.py, interpreter: python3 -O }'], /^3: .*no options/],
  [['python: { interpreter: /opt/venv }'], /^3: .*needs one of file/],
  [['shell: x', 'rerun: { times: 2, backoff: 0.5 }'], /^4: rerun.backoff: .*from 1 to/],
  [['shell: x', 'rerun: { interval: 1h, max_interval: 5m }'], /^4: rerun.max_interval: .*1h/],
  [['shell: x', 'rerun: { interval: soon, max_interval: 5m }'], /^4: rerun.interval: /],
])('%j is refused with its line and cause', (lines, expected) => {
  expect(problemsOf(...lines)).toEqual([expect.stringMatching(expected)]);
});

test("a script's own variable named connection is the shell's", () => {
  expect(
    problemsOf('shell: connection=abc; n=1; echo ${connection:-db.host} ${connection:0:2} ${connection:n}'),
  ).toEqual([]);
});

test.each([
  "shell: node -e 'for (const connection of all) console.log(`${connection.host}`)'",
  'shell: connections=abc; n=1; echo ${connections:n}',
  'python: connection = flights[0]; print(f"${connection.price} ${connection.gate.port}")',
  "http: { url: 'https://example.com', body: 'Hello ${connection.name}' }",
])("another program's own variable named connection is accepted in %s", (line) => {
  expect(problemsOf(line)).toEqual([]);
});
