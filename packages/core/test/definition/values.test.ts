import { readTaskFile } from '../../src/definition/task-file';
import { translate } from '../../src/messages/message';
import { whenMistake } from '../../src/definition/when';

/** The settings begin on line 4. */
function problemsOf(...settings: string[]) {
  const text = [
    'tasks:',
    '  load:',
    '    depends_on: [extract, sales/ods.orders, my-task]',
    ...settings.map((line) => `    ${line}`),
  ].join('\n');
  const read = (path: string) => ({ path, text: 'SELECT 1;\nSELECT ${up.other.rows}' });
  return readTaskFile('tasks.yaml', text, read)!.problems.map(
    ({ file, line, message }) => `${file}:${line} ${translate(message, 'en')}`,
  );
}

test.each([
  "shell: echo ${up.extract.rows} ${ previous.at ?? '1970-01-01 00:00' } ${up.my-task.a.0}",
  'shell: echo ${up.sales/ods.orders.rows ?? 0} ${up.ods.orders.rows}',
  "shell: 'true # ${up.gone.rows}'",
  "shell: echo ${'${up.other.rows}'}",
])('%s is accepted', (setting) => {
  expect(problemsOf(setting)).toEqual([]);
});

test.each([
  [
    ['shell: |', '  true', '  echo ${up.extrakt.rows}'],
    /^tasks.yaml:6 .*"extrakt", which it does not depend on. Did you mean "extract"/,
  ],
  [['sql: { connection: dw, file: load.sql }'], /^load.sql:2 .*"other"/],
  [['shell: env', "env: { A: '${up.other.rows}' }"], /^tasks.yaml:5 env.A: .*"other"/],
  [['virtual: true', 'when: up.extract.ok = true'], /^tasks.yaml:5 when: A single = assigns/],
  [['virtual: true', 'when: up.extract.rows >'], /^tasks.yaml:5 when: This is not a JavaScript expression/],
  [
    ['virtual: true', 'when: true); process.exit(1); (true'],
    /^tasks.yaml:5 when: This is not a JavaScript expression/,
  ],
  [['virtual: true', 'when: ${up.extract.rows} > 0'], /without braces/],
  [['virtual: true', 'when: up.other.rows > 0'], /^tasks.yaml:5 when: .*"other"/],
  [['virtual: true', 'when: up.my-task.rows > 0'], /write up\['my-task'\]/],
  [['virtual: true', 'schedule:', '  daily: 25:00'], /^tasks.yaml:6 schedule.daily: /],
  [['shell: echo ${up.extract}'], /^tasks.yaml:4 .*names no value/],
  [['shell: echo ${up.extract.rows + 1}'], /^tasks.yaml:4 .*is not filled in/],
  [['shell: echo ${previous.id:-0}'], /^tasks.yaml:4 .*any default after \?\?/],
])('%j is refused', (settings, problem) => {
  expect(problemsOf(...settings)).toEqual([expect.stringMatching(problem)]);
});

test.each([
  'a >= 1 && b <= 2 && c != 3',
  'a === "x=1"',
  "/a=b/.test(c) || d == 'it\\'s ='",
  '[1].some((n) => n === 1)',
])('a when may compare: %s', (when) => expect(whenMistake(when)).toBeUndefined());
