import { pathsFitting } from '@daywheel/core/definition/file-patterns';
import { translate } from '@daywheel/core/messages/message';
import { readProject } from '../src/project';

function read(files: Record<string, string>) {
  const { tasks, problems } = readProject(
    new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])),
  );
  return {
    tasks: Object.fromEntries(tasks.map(({ name, definition }) => [name, definition])),
    problems: problems.map(({ file, line, message }) => `${file}:${line}: ${translate(message, 'en')}`),
  };
}

const task = (name: string, ...lines: string[]) =>
  `tasks:\n  ${name}:\n${lines.map((line) => `    ${line}\n`).join('')}`;

test('for_each gives a task for each combination, and leaves other placeholders for the run', () => {
  const text = task(
    '${table}_${region}',
    'forEach: { table: [orders, 007], region: [eu, us] }',
    "shell: sync ${table} ${bizdate} ${secret:pw_${region}} ${'${table}'} ${HOME}",
    'env:',
    '  IN_${region}: ${table}',
  );
  const { tasks, problems } = read({ 'a.yaml': text });
  expect(problems).toEqual([]);
  expect(Object.keys(tasks)).toEqual(['orders_eu', 'orders_us', '007_eu', '007_us']);
  expect(tasks['007_us']).toEqual({
    shell: "sync 007 ${bizdate} ${secret:pw_us} ${'${table}'} ${HOME}",
    env: { IN_us: '007' },
  });
});

test("an entry's fields may be lists and maps, may have defaults, and keep their types in a JSON body", () => {
  const text = task(
    '${t.name}',
    'for_each:',
    '  t: [{ name: a, size: 5, when: { daily: 7:00 }, after: [x, y] }, { name: b, size: "5", pool: big }]',
    "http: { url: 'https://example.com', body: { size: '${t.size}', label: 'n${t.size}', fixed: 1 } }",
    'schedule: ${t.when ??}',
    'pool: ${t.pool ?? small}',
    "depends_on: [first, '${t.after ??}']",
  );
  const { tasks, problems } = read({ 'a.yaml': text });
  expect(problems).toEqual([]);
  expect(JSON.parse(JSON.stringify(tasks))).toEqual({
    a: {
      http: { url: 'https://example.com', body: { size: 5, label: 'n5', fixed: 1 } },
      schedule: { daily: '07:00:00' },
      pool: 'small',
      depends_on: [{ task: 'first' }, { task: 'x' }, { task: 'y' }],
    },
    b: {
      http: { url: 'https://example.com', body: { size: '5', label: 'n5', fixed: 1 } },
      pool: 'big',
      depends_on: [{ task: 'first' }],
    },
  });
});

test("for_each_file counts from the task file's folder", () => {
  const text = task(
    '${name}',
    "for_each_file: ['models/**/*.sql', '!models/**/_*']",
    "sql: { connection: w, file: '${file}' }",
  );
  const models = ['a.sql', 'x/y/b.v2.sql', '_part.sql', '.hidden/c.sql', 'd.txt'].map((path) => [
    `etl/models/${path}`,
    'SELECT 1',
  ]);
  expect(read({ 'etl/a.yaml': text, 'models/e.sql': '', ...Object.fromEntries(models) })).toEqual({
    problems: [],
    tasks: {
      a: { sql: { connection: 'w', file: 'models/a.sql' } },
      'b.v2': { sql: { connection: 'w', file: 'models/x/y/b.v2.sql' } },
    },
  });
});

test('a pattern with many stars is matched without trying every way', () => {
  expect(pathsFitting(['a'.repeat(250)], `${'*a'.repeat(60)}*b`)).toEqual([]);
});

const thousand = `[${Array.from({ length: 1000 }, (_, n) => `n${n}`).join(', ')}]`;

test.each([
  [
    task('t_${a}', 'shell: x', 'for_each:', '  a:', '    - x', '    - y', '    - x'),
    '8: for_each.a[2]: a[0] and a[2] both give a task named t_x',
  ],
  [
    task('t', 'for_each: { a: [x, y] }', 'shell: x'),
    '3: for_each.a[1]: a[0] and a[1] both give a task named t.',
  ],
  [
    task('${name}', "for_each_file: '**/*.sql'", 'shell: x'),
    '3: for_each_file: m/a.sql and n/a.sql both give',
  ],
  [task('${a}', 'for_each: { a: [x] }', 'shell: x') + '  x: { shell: y }', '5: '],
  [task('${name}', "for_each_file: 'q/*.sql'", 'shell: x'), '3: for_each_file: No file fits "q/*.sql"'],
  [task('${name}', "for_each_file: '../*.sql'", 'shell: x'), '3: for_each_file: '],
  [task('${a}', 'for_each: [x, y]', 'shell: x'), '3: for_each: It must give each variable a list'],
  [task('${a}', 'for_each: { a: [] }', 'shell: x'), '3: for_each.a: '],
  [
    task('${bizdate}', 'for_each: { bizdate: [x] }', 'shell: x'),
    '3: for_each.bizdate: ${bizdate} has a meaning already',
  ],
  [task('${b}', 'for_each: { a: [x] }', 'shell: x'), '2: ${b}: The name ${b} has a placeholder'],
  [
    task('${a}', 'for_each: { a: [{ name: x }] }', 'shell: x'),
    '2: a[0]: ${a} is a list or a map, and cannot be part of a text. Did you mean "${a.name}"?',
  ],
  [
    task('${a.name}', 'for_each: { a: [{ name: x, key: 1 }, { name: y }] }', 'shell: x ${a.key}'),
    '4: a[1]: shell: This entry has no "key"',
  ],
  [task('${a}', 'for_each: { a: [x, y, z] }', 'shell: x', 'timeout: soon'), '5: x: timeout: '],
  [task('${a}', 'for_each: { a: [x] }', 'shell: sync "$a"'), '4: shell: $a would be empty'],
  [
    task('${a}${b}${c}', `for_each: { a: &n ${thousand}, b: *n, c: *n }`, 'shell: x'),
    '3: for_each: With this, the push would have more than 200000 tasks',
  ],
  [task('${a}', `for_each: { a: ${thousand} }`, `shell: ${'x'.repeat(40_000)}`), '3: for_each: Written out'],
  [
    task('t', `for_each: { a: [${'x'.repeat(40_000)}] }`, `shell: ${'${a}'.repeat(1000)}`),
    '4: a[0]: shell: Written out',
  ],
  [task('t', 'workflow: gone.dig'), '3: workflow: '],
  [task('t', 'workflow: { text: x }'), '3: A workflow is a .dig file'],
])('bad input %# is refused once, with its line and cause', (text, expected) => {
  const { problems } = read({ 'a.yaml': text, 'm/a.sql': '', 'n/a.sql': '' });
  expect(problems).toEqual([expect.stringContaining(`a.yaml:${expected}`)]);
});

test("a script may read a variable that env or the script itself sets, and awk's are its own", () => {
  const text = task(
    '${a}',
    'for_each: { a: [x], b: [y], c: [z] }',
    'env: { a: "${a}" }',
    "shell: b=${b}; echo $a $b; awk '{print $c}'",
  );
  expect(read({ 'a.yaml': text }).problems).toEqual([]);
});

test("a workflow that a task file names takes the task's settings over its own, and is no task besides", () => {
  const files = {
    'etl/sales.dig': 'schedule:\n  daily>: 07:00:00\n+a:\n  echo>: hi\n',
    'etl/a.yaml': `tasks:
  nightly: { workflow: sales.dig, pool: big }
  by_hand: { workflow: sales, schedule: }
  noon: { workflow: sales.dig, schedule: { daily: '12:00' }, effective: next_day }`,
  };
  const workflow = { file: 'etl/sales.dig' };
  expect(read(files)).toEqual({
    problems: [],
    tasks: {
      nightly: {
        workflow,
        pool: 'big',
        timezone: 'UTC',
        schedule: { daily: '07:00:00' },
        effective: 'immediate',
      },
      by_hand: { workflow, effective: 'immediate' },
      noon: { workflow, schedule: { daily: '12:00:00' }, effective: 'next_day' },
    },
  });
  expect(read({ ...files, 'etl/sales.dig': '+a:\n  ecko>: hi\n' }).problems).toEqual([
    expect.stringContaining('etl/sales.dig:2:'),
  ]);
});
