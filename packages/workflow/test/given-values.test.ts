import { plainInSql } from '@daywheel/core/parameters/variables';
import { checkGivenStayData, checkHostIsNotGiven, checkWorkflowValues } from '../src/unfolding/given-values';

test.each([
  ['a,$(date)', 'echo $(date)'],
  [' a; b ', 'echo a; b'],
  ['A; B', 'echo a; b'],
])('%j stays out of a command after an expression has split, trimmed or recased it', (names, code) => {
  expect(() => checkGivenStayData({ names }, 'echo ${name}', code)).toThrow('not written into code');
});

test('the plain parts of a list may be written', () => {
  expect(() => checkGivenStayData({ names: 'a,b' }, 'echo ${name}', 'echo b')).not.toThrow();
});

test('a value cannot start a comment in a query', () => {
  const template = 'DELETE FROM t WHERE id = ${id} AND old';
  const code = 'DELETE FROM t WHERE id = id-- AND old';
  expect(() => checkGivenStayData({ id: 'id--' }, template, code, plainInSql(template))).toThrow('comment');
});

test.each(['${secret:db}', '["\\u0024{secret:db}"]', '${sec', '$'])(
  '%s cannot be given, as it could name a secret',
  (value) => {
    expect(() => checkWorkflowValues({ value })).toThrow('must be plain text');
  },
);

test('a given value may be in the path of an address, but not in its host', () => {
  const check = (template: string) => () => checkHostIsNotGiven({ part: 'x' }, template);
  expect(check('https://part.example.com/${part}')).not.toThrow();
  for (const template of ['https://${part}.example.com/', 'https://example.com${part}', '${part}/a'])
    expect(check(template)).toThrow('cannot choose its server');
});
