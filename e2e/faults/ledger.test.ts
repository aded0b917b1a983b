import { type Entry, mostAtOnce, violations } from './support/ledger';

const entries = (text: string) =>
  text.split(', ').map((line): Entry => {
    const [event, instance, attempt] = line.split(' ');
    return { event: event as Entry['event'], task: instance, instance, attempt: Number(attempt) };
  });

const EXPECTED = new Map([
  ['a', { upstreams: [] }],
  ['b', { upstreams: ['a'], isNever: true }],
]);

test.each([
  ['start a 1, start a 2, end a 2, start b 3, end b 3', []],
  ['start a 1, end a 1', ['lost: b']],
  ['start a 1, start b 2, end a 1, end b 2', ['started before its upstream: b']],
  ['start a 1, start a 2, tick a 1, end a 2, start b 3, end b 3', ['two attempts at once: a']],
  ['start a 1, end a 1, start b 2, start b 3, end b 3', ['a never task started twice: b']],
  ['start a 1, start a 1, end a 1, start b 2, end b 2', ['one attempt started twice: a']],
  ['start a 1, end a 1, start b 2, end b 2, start a 3, end a 3', ['started again after its downstream: a']],
])('the ledger "%s" shows %j', (text, found) => {
  expect(violations(entries(text), EXPECTED)).toEqual(found);
});

test('an attempt that was killed counts as alive until its last entry', () => {
  expect(mostAtOnce(entries('start a 1, start b 2, tick a 1, start c 3, end b 2, end c 3'))).toBe(2);
});
