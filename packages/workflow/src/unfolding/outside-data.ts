import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

import { stringsIn, type Value } from '../config';
import { parseIfJson } from '../operators/fields';

/** Whoever writes to a table or answers a request must not choose a secret for a later step to fill in. */
export function outsideData<Data extends Value>(data: Data): Data {
  const texts = stringsIn(data).flatMap((text) => [text, ...stringsIn(parseIfJson(text) as Value)]);
  if (!texts.some((text) => /\$\{(secret|connection):/.test(text))) return data;
  throw new Refusal('invalid', msg('result_names_secret'));
}
