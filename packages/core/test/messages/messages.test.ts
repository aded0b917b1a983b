import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { commentOf } from '../../src/lifecycle/causes';
import { translateAll } from '../../src/messages/answers';
import { CATALOGUE } from '../../src/messages/catalogue';
import { languageOf } from '../../src/messages/language';
import { about, msg, sentences, translate } from '../../src/messages/message';
import { parseMessage, serializeMessage } from '../../src/messages/serialize';

const nested = about(
  'limit',
  sentences(msg('not_whole_number', { text: 'hunter2' }), undefined, msg('did_you_mean', { name: '2' })),
);

test('every area is in the catalogue, and no two have the same code', () => {
  const folder = join(__dirname, '../../src/messages/catalogue');
  const codes = readdirSync(folder).flatMap((file) =>
    Object.values(jest.requireActual<Record<string, object>>(join(folder, file))).flatMap(Object.keys),
  );
  expect(codes.sort()).toEqual(Object.keys(CATALOGUE).sort());
});

test('a message inside a message is translated with it, and gives it its code', () => {
  expect(translate(nested, 'en')).toBe('limit: "hunter2" is not a whole number. Did you mean "2"?');
  expect(translate(nested, 'zh')).toBe('limit：“hunter2”不是整数。是否想写“2”？');
  expect(nested.mainCode).toBe('not_whole_number');
});

test('a stored message comes back whole, and a secret can be masked at any depth', () => {
  expect(parseMessage(serializeMessage(nested))).toStrictEqual(nested);
  expect(serializeMessage(nested.mapTexts((text) => text.replace('hunter2', '***')))).not.toContain(
    'hunter2',
  );
});

test.each(['The worker on a was lost.', '{"code":"E42"}', '{"code":"about"}', '{"code":"cut sh', ''])(
  'stored text that is no message shows as it is: %s',
  (text) => expect(translate(parseMessage(text), 'zh')).toBe(text),
);

test("a user's data that looks like a message is left alone", () => {
  const body = { code: 'note' };
  expect(translateAll({ body, notes: [msg('note')] }, 'zh')).toEqual({ body, notes: ['提示'] });
});

test("our comments in a history are translated, and a user's stays as typed", () => {
  const comment = serializeMessage(msg('rolled_back_to', { version: 1 }));
  const shown = (cause: string, text: string) => translate(commentOf({ cause, comment: text })!, 'zh');
  expect(shown('publish', comment)).toBe('回滚到版本 1');
  expect(shown('pause', comment)).toBe(comment);
  expect(shown('publish', 'Rolled back to version 1')).toBe('Rolled back to version 1');
});

test('a locale is Chinese only if its language is', () => {
  expect(['zh_CN.UTF-8', 'zh-TW', 'zh', 'zha', 'C', ''].map(languageOf).join(' ')).toBe('zh zh zh en en en');
});
