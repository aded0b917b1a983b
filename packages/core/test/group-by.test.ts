import { groupBy, groupsByKey } from '../src/group-by';

test('groups keep the order of their first items, also when their keys are numbers', () => {
  expect(groupBy([31, 12, 35, 20], (n) => Math.floor(n / 10))).toEqual([[31, 35], [12], [20]]);
});

test('any name that a user chose can be a key', () => {
  const groups = groupsByKey(['__proto__', 'constructor', '__proto__'], (name) => name);
  expect([...groups]).toEqual([
    ['__proto__', ['__proto__', '__proto__']],
    ['constructor', ['constructor']],
  ]);
});
