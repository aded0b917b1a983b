import { loadFile } from '../src/reading/load';
import { placeOf } from '../src/reading/places';

const load = (text: string) => loadFile('a.dig', (path) => (path === 'a.dig' ? text : 'other: 1')).config;

test("a closing bracket may stand in its key's column, as in JSON", () => {
  expect(load('a:\n  list: [\n    1\n  ]\n  map: {\n    b: 2\n  }')).toEqual({
    a: { list: [1], map: { b: 2 } },
  });
});

test('a tab may stand before a list and inside it', () => {
  expect(load('a:\n  list: \t[1,\t2]')).toEqual({ a: { list: [1, 2] } });
});

test("a command keeps a terminal's colour codes", () => {
  expect(load('sh>: echo \x1b[31mred')).toEqual({ 'sh>': 'echo \x1b[31mred' });
});

test('a key has its own line after empty values, aliases and includes', () => {
  const config = load('a:\nb: &b [1]\n\nc: *b\n!include : other.yml\n# note\nd: 1');
  expect(Object.keys(config).map((key) => placeOf(config, key).line)).toEqual([1, 2, 4, 1, 7]);
});

test('a quote that is left open is named as the cause', () => {
  expect(() => load('+a:\n  echo>: "hello\n+b:\n  echo>: bye')).toThrow(/a\.dig:3: .*Close the quote/);
});

test('a second document is refused, and not dropped', () => {
  expect(() => load('a: 1\n---\nb: 2')).toThrow(/a\.dig:2: .*single document/);
});
