import { taskDefinitionSchema } from '../../src/definition/task';
import { readTaskFile, writeTaskFile } from '../../src/definition/task-file';
import { piecesOf } from '../../src/definition/task-file-pieces';
import { MAX_PROBLEMS, MAX_TASK_FILE_LENGTH } from '../../src/limits';
import { translateAll } from '../../src/messages/answers';

const read = (text) => translateAll(readTaskFile('jobs/tasks.yaml', text), 'en');
const definitions = (text) => {
  const { tasks, problems } = read(text);
  expect(problems).toEqual([]);
  return Object.fromEntries(tasks.map((task) => [task.name, task.definition]));
};
const withSetting = (setting) => `tasks:\n  a:\n    shell: ./a.sh\n    ${setting}\n`;

const CLEAN = `timezone: Asia/Shanghai
tasks:
  订单加载:
    shell: |
      ./load.sh \${sys_plan_day}
      echo "done"
    schedule: { weekly: "Sun,07:00:00", start: 2027-01-05 }
    effective: next_day
  report:
    sql: { connection: warehouse, file: report.sql }
    timezone: UTC
    tags: [finance]
    schedule: { daily: "19:00:00", skip_on_overtime: true }
    depends_on: [{ task: 订单加载, match: since_previous, offset: -1d }, { task: crm/customers }]
    params: { code: "007", release: "1.10", empty: "" }
    rerun: { mode: on_failure, times: 3, interval: 5m }
    sla: { duration: 1h30m }
  call:
    http: { url: "https://example.com", method: POST, body: { price: 1.5, id: "7", live: true }, expect_status: [200] }
`;

const TYPED = `\uFEFF# Typed in a hurry
Timezone: asia/shanghai
tasks:

  订单加载:
    Shell: |
      ./load.sh \${sys_plan_day}
      echo "done"
    description:
    schedule:
      weekly>: sunday 7:00
      start: 2027/1/5
    effective: Next-Day
  report:
    sql: { connection: warehouse, file: report.sql }
    timezone: utc
    tags: finance
    schedule: { daily>: 7pm, skipOnOvertime: yes }
    depends-on:
      - { task: 订单加载, match: since-previous, offset: -1 day }
      -
      - crm/customers
      - crm/customers
    params: { code: 007, release: 1.10, empty: }
    rerun: { mode: ON_FAILURE, times: "3", interval: 300 seconds }
    sla: { duration: 01:30 }
  call:
    http: { url: "https://example.com", method: post, body: { price: 1.5, id: "7", live: true }, expect_status: 200 }
`.replaceAll('\n', '\r\n');

test('a file as people type it gives the same tasks as a clean one', () => {
  expect(definitions(TYPED)).toEqual(definitions(CLEAN));
  expect(definitions(TYPED)).toMatchObject({
    订单加载: { timezone: 'Asia/Shanghai', schedule: { weekly: 'Sun,07:00:00' } },
    report: { timezone: 'UTC', params: { code: '007', release: '1.10' } },
    call: { http: { body: { price: 1.5, id: '7', live: true } } },
  });
});

test('each task knows its file and line', () => {
  expect(read(TYPED).tasks.map(({ source, line }) => `${source}:${line}`)).toEqual(
    [5, 14, 27].map((line) => `jobs/tasks.yaml:${line}`),
  );
});

test('a definition is unchanged by being parsed again, or written and read', () => {
  const before = definitions(TYPED);
  for (const definition of Object.values(before))
    expect(taskDefinitionSchema.parse(definition)).toStrictEqual(definition);
  expect(definitions(writeTaskFile(read(TYPED).tasks))).toStrictEqual(before);
});

test('text that looks like YAML is written as text', () => {
  const params = { a: 'null', b: '~', c: '<<', d: ' x: y #', e: '*z', f: 'one\r\ntwo\n\n' };
  const definition = { shell: 'true', params };
  expect(definitions(writeTaskFile([{ name: 'null', definition }]))).toEqual({ null: definition });
});

test('anchors share settings, and a file may hold several documents', () => {
  const text = `defaults: &d { shell: x, priority: 7 }\ntasks:\n  a: { <<: *d, priority: 1 }\n---\ntasks:\n  b: { virtual: true }\n---\n`;
  expect(definitions(text)).toEqual({ a: { shell: 'x', priority: 1 }, b: { virtual: true } });
});

test.each([
  ['@Daily', '0 0 * * *'],
  ['0  9 * JULY Monday-Friday', '0 9 * jul mon-fri'],
  ['0 9 l * ?', '0 9 L * ?'],
])('the cron "%s" is "%s"', (typed, cron) => {
  expect(definitions(withSetting(`schedule: { cron: "${typed}" }`)).a.schedule).toEqual({ cron });
});

test.each([
  ['shedule: { daily: "7:00" }', '"shedule" is not a setting here. Did you mean "schedule"?'],
  ['daily: "7:00"', 'Indent it under schedule.'],
  ['retries: 3', 'Write rerun: {times: 3}.'],
  ['python: x', 'Keep either shell or python.'],
  ['timeout: 30', 'timeout: "30" lacks a unit. Write 30s, 30m, 30h or 30d.'],
  ['timeout: 0s', 'must be longer than zero'],
  ['timezone: CST', 'is not a time zone'],
  ['priority: 10', 'a whole number from 0 to 9'],
  ['effective: imediate', 'Did you mean "immediate"?'],
  ['schedule: { daily: "25:00" }', 'schedule.daily: "25:00" is not a time of day'],
  ['schedule: { hourly: 2 }', 'minutes_interval: 120'],
  ['schedule: { weekly: "Mondy,7:00" }', 'is not a weekday'],
  ['schedule: { daily: "7:00", cron: "0 7 * * *" }', 'Keep either daily or cron.'],
  ['schedule: { start: 2027-01-01 }', 'needs one of hourly, daily'],
  ['schedule: "0 7 * * *"', 'must be a map of settings, such as hourly'],
  ['schedule: { daily: "7:00", start: 1/5/2027 }', 'day or the month first'],
  ['schedule: { daily: "7:00", start: 2027-02-01, end: 2027-01-01 }', 'before the start'],
  ['schedule: { cron: "0 9 13 * 5" }', 'Add day_match: either, or day_match: both.'],
  ['schedule: { cron: "0 9 30 2 *" }', 'never'],
  ['schedule: { cron: "0 9 31 2,4 *" }', 'never'],
  ['schedule: { cron: "0 0 9 29 2 ? 2027" }', 'never'],
  ['schedule: { cron: "* * * * * *" }', 'must be a single number'],
  ['schedule: { cron: "H 9 * * *" }', 'not a valid cron expression'],
  ['schedule: { cron: "0 9 LW * *" }', 'not a valid cron expression'],
  ['schedule: { cron: "0 9 15L * *" }', 'not a valid cron expression'],
  ['schedule: { cron: "0 9 * * L" }', 'not a valid cron expression'],
  ['schedule: { cron: */5 * * * * }', 'Put a cron that starts with * in quotes.'],
  ['depends_on: [{ task: b, offset: 1d }]', 'depends_on[0].offset: "1d" needs a sign'],
  ['params: { my-day: x }', 'This name is not allowed'],
  ['description: "a\\0b"', 'not text'],
  ['description: note: this', 'Put the value in quotes.'],
  ['shell: again', 'only once'],
  ['SHELL: again', 'set twice'],
  ['\towner: me', 'not tabs'],
])('%s is refused with file, line and cause', (setting, cause) => {
  expect(read(withSetting(setting))).toMatchObject({
    tasks: [],
    problems: [{ file: 'jobs/tasks.yaml', line: 4, message: expect.stringContaining(cause) }],
  });
});

test('every problem is reported at its own line', () => {
  const text = `tasks:
  a:
    schedule:
      Daily>: noon
    depends_on:
      - b
      - task: c
        match: neerest
    python: { fil: a.py }
  b c:
    virtual: true
  d:
  e:
    workflow: { text: '+e:' }`;
  expect(read(text).problems.map(({ task, line, message }) => `${task} ${line} ${message}`)).toEqual([
    expect.stringMatching(/^a 9 python.*Did you mean "file"/),
    expect.stringMatching(/^a 4 schedule.daily/),
    expect.stringMatching(/^a 8 depends_on\[1].match.*"nearest"/),
    expect.stringMatching(/^b c 10 .*not a valid name/),
    expect.stringMatching(/^d 12 This needs one of shell/),
    expect.stringMatching(/^e 14 A workflow is a .dig file/),
  ]);
});

test.each([
  ['task:\n  a: { shell: x }', 'Did you mean "tasks"?'],
  ['a: { shell: x, schedule: { daily: "7:00" } }', 'The settings are timezone, tasks'],
  ['tasks:\na: { shell: x }', 'The settings are timezone, tasks'],
  ['tasks:\n  - { name: a, shell: x }', 'each task under its name'],
  ['tasks:\n  a: { command: x }', 'Did you mean "shell"?'],
  ['timezon: UTC\ntasks:\n  a: { shell: x }', 'Did you mean "timezone"?'],
  ['tasks：\n  a:\n    shell: x', 'full-width'],
  ['tasks:\n  a:\n    checks: [{ table: t, min_rows: 1 }', 'not valid YAML'],
  ['tasks:\n  a: { workflow: a.dig', 'not valid YAML'],
  ['tasks:\n  a:\n    shell: x\n    when: ! previous.ok', 'would be lost. Put the value in quotes'],
  ['tasks:\n  a:\n    shell: x\n    when: !previous.ok', 'Put the value in quotes'],
  ['tasks:\n  a:\n    shell: x\n    wait_for: { shell: ! test -e lock }', 'would be lost'],
])('a task file with a slip is not mistaken for foreign YAML: %j', (text, cause) => {
  expect(read(text).problems[0].message).toContain(cause);
});

test.each([
  '',
  'services:\n  db: { image: postgres }',
  "version: '3'\ntasks:\n  build:\n    cmds: [make]",
  '- hosts: all\n  tasks:\n    - shell: ls',
  'name: {{ .Values.name }}\n  broken: [',
  'key: !include other.yml',
  ...['checks: [lint]', 'mail: ops', 'workflow: build', 'external: yes'].map(
    (line) => `tasks:\n  ci:\n    ${line}\n    run: {{ .Go }} x`,
  ),
])("another tool's YAML is left alone: %j", (text) => expect(read(text)).toBeNull());

test('aliases that multiply or contain themselves are refused before they are expanded', () => {
  const levels = Array.from({ length: 30 }, (_, n) => `x-${n + 1}: &l${n + 1} [*l${n}, *l${n}, *l${n}]`);
  const bomb = `x-0: &l0 []\n${levels.join('\n')}\ntasks:\n  a: { http: { url: "http://a", body: *l30 } }`;
  expect(read(bomb).problems).toMatchObject([{ message: expect.stringContaining('aliases expand') }]);
  expect(read('tasks:\n  a: { http: { url: "http://a", body: &b [*b] } }').problems).toMatchObject([
    { line: 2 },
  ]);
});

test('a file past the limit is refused, and a flood of problems is cut short', () => {
  expect(read(withSetting('#'.repeat(MAX_TASK_FILE_LENGTH))).problems[0].message).toContain('Split it');
  const flood = Array.from({ length: 1000 }, (_, n) => `  t${n}: { shel: x }`);
  expect(read(`tasks:\n${flood.join('\n')}`).problems).toHaveLength(MAX_PROBLEMS);
});

describe('a long file reads the same in pieces as whole', () => {
  const filler = (from: number) =>
    Array.from(
      { length: 500 },
      (_, n) => `  t${from + n}:\n    shell: |+\n      ${'x'.repeat(150)}\n\n`,
    ).join('');
  const file = (opening: string, first: string, last: string) =>
    `---\nx-shared: &shared { shell: shared }\n${opening}:\n\n${first}${filler(0)}${filler(500)}${last}timezone: Asia/Tokyo\n`;
  const quoted = `  long:\n    shell: "${'a\n  b: c'.repeat(10_000)}"\n`;

  test.each([
    ['shared settings', '  a: *shared\n', '  z: { <<: *shared, priority: 2 }\n'],
    ["an alias of another piece's anchor", '  a: &own { shell: own }\n', '  z: *own\n'],
    ['a name that comes twice', '  a: { shell: one }\n', '  a: { shell: two }\n'],
    ['wrong settings', '  a: { shel: one }\n', '  z:\n    shell: two\n    priority: high\n'],
    ['a wrong setting of the file', '', 'timezon: UTC\n'],
    ['bad syntax', '', '  z: { shell: [ }\n'],
    ['a text whose lines look like tasks', quoted, ''],
    ['a second document', '', '---\ntasks:\n  z: { shell: two }\n'],
  ])('with %s', (_, first, last) => {
    const [cut, whole] = ['tasks', '"tasks"'].map((opening) => file(opening, first, last));
    expect([...piecesOf(cut)].length).toBeGreaterThan(1);
    expect([...piecesOf(whole)]).toEqual([]);
    expect(readTaskFile('tasks.yaml', cut)).toEqual(readTaskFile('tasks.yaml', whole));
  });

  test('and its aliases share one limit', () => {
    const text = `x-long: &long ${'y'.repeat(10_000)}\nx-many: &many [${'*long, '.repeat(10)}]\ntasks:\n${filler(0)}${filler(500)}`;
    const { problems } = readTaskFile(
      'tasks.yaml',
      text.replaceAll('    shell:', '    tags: *many\n    shell:'),
    )!;
    expect(translateAll(problems, 'en')).toMatchObject([{ message: expect.stringMatching(/aliases/i) }]);
  });
});
