import { findCycle } from '../../src/definition/cycles';
import { readTaskFile } from '../../src/definition/task-file';
import { translateAll } from '../../src/messages/answers';
import { checkLinks } from '../../src/preview/links';
import { previewSlots } from '../../src/preview/slots';
import { at, SHANGHAI } from '../support/timings';

const folder = (text) => ({
  tasks: readTaskFile('a.yaml', `tasks:${text}`).tasks,
  defaultZone: SHANGHAI,
  project: 'dw',
});

test('a preview lists slots in order, with upstreams by name, by output and of its own', () => {
  const tasks = folder(`
    report:
      virtual: true
      schedule: { daily: "07:00" }
      depends_on: [{ output: orders, offset: -1d }, dw/load, crm/elsewhere]
      depends_on_previous: true
    load: { virtual: true, outputs: orders, schedule: { daily: "02:00", start: 2027-03-02 } }
    by_hand: { virtual: true }`);
  const day = { sessionTime: '2027-03-02T00:00:00+08:00', frequency: 'day' };
  expect(previewSlots(tasks, at('2027-03-01 08:00'), at('2027-03-03 02:00'))).toEqual([
    { ...day, task: 'load', planTime: '2027-03-02T02:00:00+08:00', upstreams: [] },
    {
      ...day,
      task: 'report',
      planTime: '2027-03-02T07:00:00+08:00',
      upstreams: [
        { task: 'load', planTime: '2027-03-01T02:00:00+08:00', missing: true },
        { task: 'load', planTime: '2027-03-02T02:00:00+08:00' },
        { task: 'report', planTime: '2027-03-01T07:00:00+08:00' },
      ],
    },
  ]);
});

test('a folder is checked for cycles, unscheduled upstreams and likely slips', () => {
  const tasks = folder(`
    a: { virtual: true, schedule: { daily: "07:00" }, depends_on: [b, by_hand, by_hnad] }
    b: { virtual: true, schedule: { daily: "07:00" }, depends_on: a }
    by_hand: { virtual: true }`);
  expect(translateAll(checkLinks(tasks, at('2027-03-01')), 'en')).toMatchObject({
    problems: [
      { file: 'a.yaml', line: 2, message: 'These dependencies form a cycle: a → b → a.' },
      { task: 'a', message: 'depends_on by_hand: The upstream of a scheduled task must have a schedule.' },
    ],
    notes: [{ message: expect.stringContaining('Did you mean "by_hand"?') }],
  });
});

test('a cycle is found at the end of a chain deeper than the call stack', () => {
  const chain = new Map(Array.from({ length: 100_000 }, (_, node) => [node, [node + 1, node + 2]]));
  expect(findCycle(chain)).toBeNull();
  expect(findCycle(chain.set(100_000, [99_998]))).toEqual([99_998, 99_999, 100_000, 99_998]);
});
