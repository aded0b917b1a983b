import { translateAll } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { decodeAnswer, encodeAnswer, renderAnswer, StoredAnswer } from '../../src/runtime/changes/answer';
import { encodeWithMessages } from '../../src/runtime/changes/encoding';

const list = (length: number) => Array.from({ length }, (_, id) => [msg('no_such_change', { id })]);

test.each([
  ['no long list', { few: list(2), count: 2 }, {}],
  ['only long lists', { one: list(501), other: list(1000) }, {}],
  ['a long list among other fields', { count: 1, one: list(1201), few: [] }, { count: 2 }],
  ['a long list that the last turn replaces', { one: list(501) }, { one: list(1) }],
])('a stored answer with %s is given back whole', (_, planned, patch) => {
  const stored = new StoredAnswer(encodeAnswer(planned), encodeWithMessages(patch));
  const whole = { ...planned, ...patch };
  expect(decodeAnswer(stored)).toEqual(whole);
  expect(JSON.parse(Buffer.from(renderAnswer(stored, 'zh')).toString())).toEqual(translateAll(whole, 'zh'));
});
