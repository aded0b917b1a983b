import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { Mask } from '@daywheel/connectors/mask';
import { seal, unseal } from '../src/runtime/credentials/seal';

function maskOf(...secrets: string[]) {
  const mask = new Mask();
  for (const secret of secrets) mask.add(secret);
  return mask;
}

test('a stream is masked as the whole text would be, wherever it is cut and however secrets overlap', () => {
  const word = (minLength: number) =>
    fc.string({ unit: fc.constantFrom('a', 'b', 'c'), minLength, maxLength: 5 });
  const property = fc.property(
    fc.array(word(1), { minLength: 1, maxLength: 3 }),
    fc.array(word(0)),
    (secrets, parts) => {
      const mask = maskOf(...secrets);
      const streamed = parts.map((part) => mask.next(part)).join('') + mask.end('');
      expect(streamed).toBe(mask.apply(parts.join('')));
      expect(secrets.filter((secret) => streamed.includes(secret))).toEqual([]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('only what might begin a secret is held back from a live log', () => {
  const mask = maskOf('hunter2');
  expect([mask.next('ready\n'), mask.next('a hun'), mask.next('dred\n')]).toEqual([
    'ready\n',
    'a ',
    'hundred\n',
  ]);
});

test.each([
  ['p@ss word/1', 'x=p%40ss%20word%2F1 y=p%40ss+word%2F1 z=p%40ss%20word/1', 'x=*** y=*** z=***'],
  ['first "line"\n}\n  second line', '"first \\"line\\"\\n}\\n  second line"', '"***"'],
  ['first line\n}\n  second line', '1: first line\r\n2: }\r\n3: second line', '1: ***\r\n2: }\r\n3: ***'],
  ['https://example.com/hooks/abc', 'Cannot POST /hooks/abc', 'Cannot POST ***'],
  ['hunter2', 'aHVudGVyMg==', '***=='],
])('%j is masked in %j', (secret, text, masked) => {
  expect(maskOf(secret).apply(text)).toBe(masked);
});

test('a sealed value opens only with its key, in its place, and unchanged', () => {
  const key = randomBytes(32);
  const sealed = seal(key, 'secret/1/a', '密码');
  expect(unseal(key, 'secret/1/a', sealed)).toBe('密码');
  expect(() => unseal(randomBytes(32), 'secret/1/a', sealed)).toThrow('another key');
  expect(() => unseal(key, 'secret/2/a', sealed)).toThrow('another key');
  sealed[13] ^= 1;
  expect(() => unseal(key, 'secret/1/a', sealed)).toThrow('another key');
});
