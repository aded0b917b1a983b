import { z } from 'zod';
import { taskFileJsonSchema } from '../../src/definition/json-schema';

const editor = z.fromJSONSchema(JSON.parse(JSON.stringify(taskFileJsonSchema())));
const accepts = (task) => editor.safeParse({ timezone: 'UTC', tasks: { a: task } }).success;

test("an editor's schema takes the short forms, and flags what a task file may not hold", () => {
  const schedule = { daily: '7:00', calendar: 'cn', working_day: 'last' };
  const depends_on = ['b', { task: 'c', offset: '-1d' }];
  expect(accepts({ http: 'https://example.com', schedule, depends_on, tags: 'x', params: { n: 1 } })).toBe(
    true,
  );
  const checks = [
    { name: 'n', query: 'q', expect: true },
    { table: 't', unique: 'id', not_null: ['id'] },
  ];
  expect(accepts({ wait_for: { http: 'https://example.com', every: '5m' }, checks })).toBe(true);
  expect([{ shel: 'x' }, { priority: 10 }, { workflow: { text: '+a:' } }].map(accepts)).toEqual([
    false,
    false,
    false,
  ]);
});

test('a placeholder may stand for any value, but only in a task with a for_each', () => {
  const task = { workflow: 'a.dig', priority: '${t.priority}', schedule: '${t.schedule}' };
  const tasks = [
    { ...task, for_each: { t: [{}] } },
    { ...task, for_each_file: '*.dig' },
    task,
    { for_each: { t: [1] }, shel: 'x' },
  ];
  expect(tasks.map(accepts)).toEqual([true, true, false, false]);
});
