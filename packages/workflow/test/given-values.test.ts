import { plainInSql } from '@daywheel/core/parameters/variables';
import type { Config } from '../src/config';
import { BLANK } from '../src/expressions/blanks';
import { checkWorkflowValues } from '../src/unfolding/given-values';
import { checkServerIsOwn } from '../src/unfolding/own-options';
import { StartedStep } from '../src/unfolding/started-step';

const start = (config: Config, given: Record<string, string>, exported: Config = {}) =>
  StartedStep.start(config, { timezone: 'UTC', given, layers: [exported] });

async function codeOf(template: string, value: string, exported?: Config, isSql = false) {
  const step = await start({ 'sh>': template }, { value }, exported);
  const code = step.options('sh')._command;
  step.given.checkStaysData(template, code, isSql ? plainInSql(template) : undefined);
  return code;
}

test.each<[string, string, Config?]>([
  ["${value.split(',')[1]}", 'a,$(date)'],
  ['${value.trim()}', ' a; b '],
  ['${value.toLowerCase()}', 'A; B'],
  ["${value.replace(/-/g, '')}", '2027-01-;-date'],
  ["${[...value].reverse().join('')}", 'etad;'],
  ['${decodeURIComponent(value)}', 'a%3Bdate'],
  ['${JSON.parse(value)[0].slice(1)}', '["xa\\u003bdate"]'],
  ['${second}', 'a-b;c', { first: "${value.replace('-', '_')}", second: "${first.replace('_', '.')}" }],
  ['${map.b}', 'a-b;c', { map: { a: '${value}', b: "${a.replace('-', '_')}" } }],
  ['${copy}', 'a; b', { copy: 'a; b' }],
])('%s does not write %j into a command', async (expression, value, exported = {}) => {
  await expect(codeOf(`echo ${expression}`, value, exported)).rejects.toThrow('not written into code');
});

test.each<[string, string, string, Config?]>([
  ["${value.split(',')[1]}", 'a,b', 'b'],
  ["${value.split(',').join(' ')}", 'a,b', 'a b'],
  ["'${moment(value).format('MMM D, HH:mm')}'", '2027-01-05T10:00:00+08:00', "'Jan 5, 02:00'"],
  ['${options}', 'a b', '--name a_b', { options: "--name ${value.replace(' ', '_')}" }],
  ['${other}', 'a b', 'c d', { other: 'c d' }],
])('%s with %j may be written', async (expression, value, written, exported = {}) => {
  expect(await codeOf(`echo ${expression}`, value, exported)).toBe(`echo ${written}`);
});

test.each([
  ['${value}', 'id--'],
  ["${value.replace('x', '')}", '1-x-2'],
])('%s with %j cannot start a comment in a query', async (expression, value) => {
  const template = `DELETE FROM t WHERE id = ${expression} AND old`;
  await expect(codeOf(template, value, {}, true)).rejects.toThrow('comment');
});

test.each(['${secret:db}', '["\\u0024{secret:db}"]', '${sec', '$'])(
  '%s cannot be given, as it could name a secret',
  (value) => {
    expect(() => checkWorkflowValues({ value })).toThrow('must be plain text');
  },
);

test('a given value may be in the path of an address, but not in its host', async () => {
  const exported = {
    safe: 'https://example.com/${part}',
    base: 'https://${host}',
    host: '${part}.example.com',
  };
  const check = async (template: string) =>
    checkServerIsOwn(await start({ 'http>': template }, { part: 'x' }, exported), '_command');
  for (const template of ['https://part.example.com/${part}', '${safe}/a'])
    await expect(check(template)).resolves.toBeUndefined();
  for (const template of [
    'https://${part}.example.com/',
    'https://example.com${part}',
    '${part}/a',
    'https:///${part}/a',
    '${base}/a',
    '${base.trim()}',
  ])
    await expect(check(template)).rejects.toThrow('cannot choose the server');
});

test.each([
  ['db.example', 'db.example'],
  ['\\x24{secret:other}', BLANK],
  ['a\nhost: elsewhere', BLANK],
])("a project's variable %j counts as written only if it is no markup", async (value, written) => {
  const project = { had: [], read: () => Promise.resolve(value) };
  const step = await StartedStep.start(
    { 'echo>': '${var:at}' },
    { timezone: 'UTC', given: {}, layers: [], project },
  );
  expect((await step.asWritten()).settings._command).toBe(written);
});
