import { asData } from '../src/expressions/data';
import { evaluateConfig, evaluateText } from '../src/expressions/evaluator';

const variables = {
  n: 2,
  name: 'a-b',
  none: null,
  td: { row: { id: 7 } },
  session_time: '2027-03-14T00:00:00-08:00',
};
const evaluate = (template, zone = 'UTC') => evaluateText(template, variables, { timezone: zone });

test.each([
  ['${name} ${ td.row.id }', 'a-b 7'],
  ['${td.row}', '{"id":7}'],
  ['[${none}${td.absent}]', '[]'],
  ['${n * 2 > 3}', 'true'],
  ['${[1, 2].map(function (x) { return {x: x}; })}', '[{"x":1},{"x":2}]'],
  ['${name.length}', '3'],
  ['${typeof absent}', 'undefined'],
  ['${"a.b".replaceAll("[.]", "_")} ${name.equals("a-b")}', 'a_b true'],
  ['$HOME $$ ${secret:key} ${unclosed', '$HOME $ ${secret:key} ${unclosed'],
  ['${typeof require} ${typeof process} ${typeof std}', 'undefined undefined undefined'],
])('%s gives %s', async (template, expected) => {
  expect(await evaluate(template)).toBe(expected);
});

test.each([
  ['moment(session_time).format()', '2027-03-14T00:00:00-08:00'],
  ['moment(session_time).add(1, "days").format()', '2027-03-15T00:00:00-07:00'],
  ['moment("2027-07-01").utc().format()', '2027-07-01T07:00:00Z'],
  ['moment("2027-03-14 02:30").format("HH:mm Z")', '03:30 -07:00'],
  ['moment.unix(1798761600).startOf("month").format("YYYY-MM-DD")', '2026-12-01'],
  ['new Date(session_time).getHours()', '0'],
  ['new Date("2027-01-05T10:00:00").toISOString()', '2027-01-05T18:00:00.000Z'],
  ['new Date("2027/01/05").toISOString()', '2027-01-05T08:00:00.000Z'],
  ['new Date("2027-01-05").toISOString()', '2027-01-05T00:00:00.000Z'],
])("%s works in the workflow's zone", async (expression, expected) => {
  expect(await evaluate(`\${${expression}}`, 'America/Los_Angeles')).toBe(expected);
});

test.each([
  ['an undefined name', 'absent', /absent.* is not defined/],
  [
    'a built-in that would take minutes',
    'Array.prototype.indexOf.call({length: 2 ** 50}, 1)',
    /may run for 1 s/,
  ],
  ['endless recursion', '(function f() { return f() + 1; })()', /stack/],
  ['a hunger for memory', '(function () { for (var a = []; ; ) a.push(new ArrayBuffer(1e6)); })()', /64 MiB/],
])('%s is refused, and the next step is unharmed', async (_, expression, message) => {
  await expect(evaluate(`\${${expression}}`)).rejects.toThrow(message);
  expect(await evaluate('${n + 1}')).toBe('3');
});

test('the process gets a turn between two steps that each use up their time', async () => {
  const events = [];
  const endless = () =>
    evaluate('${(function () { for (;;); })()}').catch(({ message }) => events.push(message));
  await Promise.all([endless().then(() => setTimeout(() => events.push('timer'), 10)), endless()]);
  const refused = expect.stringContaining('may run for 1 s');
  expect(events).toEqual([refused, 'timer', refused]);
});

test('a step sees nothing that another left behind', async () => {
  expect(await evaluate('${globalThis.left = 1}')).toBe('1');
  expect(await evaluate('${typeof left}')).toBe('undefined');
});

test('a key may use earlier keys, and data is never evaluated', async () => {
  const config = { ...asData({ row: '${1 + 1} $$' }), a: '${n}', nested: { b: '${a}!', c: ['${b} ${row}'] } };
  expect(await evaluateConfig(config, variables, { timezone: 'UTC' })).toEqual({
    row: '${1 + 1} $$',
    a: '2',
    nested: { b: '2!', c: ['2! ${1 + 1} $$'] },
  });
});

test('keys that double each other are stopped', async () => {
  const doubling = Array.from({ length: 60 }, (_, i) => [`k${i + 1}`, `\${k${i}}\${k${i}}`]);
  const config = { k0: 'text', ...Object.fromEntries(doubling) };
  await expect(evaluateConfig(config, {}, { timezone: 'UTC' })).rejects.toThrow(/at most 4000000 characters/);
});
