import fc from 'fast-check';
import { readTaskFile, writeTaskFile } from '../../src/definition/task-file';
import { parseJson, writeJson } from '../../src/json';
import { translateAll } from '../../src/messages/answers';

const read = (task: string, name = 'a') => readTaskFile('t.yaml', `tasks:\n  ${name}:\n    ${task}`)!;
const bodyOf = ({ tasks }) => writeJson(tasks[0].definition.http.body);

test.each([
  ['1234567890123456789', '1234567890123456789'],
  ['0.1234567890123456789', '0.1234567890123456789'],
  ['[1.10, 1.0, 1e3, -0, 1E400, 12, -1.5, .50]', '[1.10,1.0,1e3,-0,1E400,12,-1.5,0.50]'],
  ['[007, 0x1F, +8613800138000, .inf, 1_000]', '["007","0x1F","+8613800138000",".inf","1_000"]'],
  ["['1.10', '12', '1e400', true, null]", '["1.10","12","1e400",true,null]'],
  ['{1.10: a, 1.1: b, 007: c}', '{"1.10":"a","1.1":"b","007":"c"}'],
])('%s in a body keeps its digits, also when it is stored and written out again', (typed, sent) => {
  const file = read(`http: {url: 'http://x', body: {v: ${typed}}}`, '1.10');
  expect(bodyOf(file)).toBe(`{"v":${sent}}`);
  const written = writeTaskFile(JSON.parse(JSON.stringify(file.tasks)));
  expect(written).not.toContain('!');
  expect(bodyOf(readTaskFile('t.yaml', written)!)).toBe(`{"v":${sent}}`);
});

test('any JSON is written again with the digits that it was read with', () => {
  const number = fc.stringMatching(/^-?(0|[1-9]\d{0,25})(\.\d{1,25})?([eE][-+]?\d{1,3})?$/);
  const text = fc
    .string({ unit: fc.constantFrom('"', '\\', '1.0', 'e', '{', '}', ':', '\uE001') })
    .map((it) => JSON.stringify(it));
  fc.assert(
    fc.property(fc.array(fc.oneof(number, text)), (items) => {
      const json = `{"a":[${items.join(',')}]}`;
      expect(writeJson(parseJson(json))).toBe(json);
      expect(writeJson(parseJson(writeJson(parseJson(json), { indent: 2 })))).toBe(json);
    }),
    { seed: 1 },
  );
});

test('JSON with millions of escapes is read', () => {
  const json = `["${'\\n'.repeat(4_000_000)}",1.10]`;
  expect(writeJson(parseJson(json)).slice(-9)).toBe('\\n",1.10]');
});

test.each([
  ['application/x-www-form-urlencoded', '{a: {b: 1}}', '"a[key]: value"'],
  ['multipart/form-data', '[1]', 'A form is a map'],
  ['text/xml; charset=utf-8', '{a: 1}', 'not sent as XML'],
])('a body that %s cannot hold is refused at its line', (type, body, advice) => {
  const { problems } = read(
    `http:\n      url: http://x\n      headers: {content-TYPE: '${type}'}\n      body: ${body}`,
  );
  expect(translateAll(problems, 'en')).toMatchObject([{ line: 6, message: expect.stringContaining(advice) }]);
});
