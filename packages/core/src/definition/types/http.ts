import { z } from 'zod';
import { MAX_CODE_LENGTH, MAX_TEXT_LENGTH } from '../../limits';
import { type Message, msg } from '../../messages/message';
import { serializeMessage } from '../../messages/serialize';
import { Refusal } from '../../refusal';
import { bodyFormatOf, contentTypeIn } from '../body-format';
import { choice, integer, isMap, list, settings, storableJson, text, textOr, textsByName } from '../fields';
import { defineTaskType, textsIn } from './module';

const url = text(MAX_TEXT_LENGTH, (typed) => {
  if (/^(https?:\/\/\S|\$\{)/i.test(typed.trim())) return typed.trim();
  throw new Refusal('invalid', msg('url_scheme_missing', { text: typed }));
});

const json = storableJson(z.union([z.record(z.string(), z.unknown()), z.array(z.unknown())]));

/** A map is sent as JSON or as a form. Under any other content type it would not be what that type says. */
function checkBody(
  { headers, body }: { headers?: Record<string, string>; body?: unknown },
  context: z.RefinementCtx,
): void {
  if (typeof body !== 'object' || body === null) return;
  const refuse = (message: Message, ...path: string[]): void =>
    context.addIssue({ code: 'custom', path: ['body', ...path], message: serializeMessage(message) });
  const type = contentTypeIn(headers);
  if (/^[^;]*[/+]xml\b/i.test(type)) return refuse(msg('body_not_sent_as_xml'));
  if (bodyFormatOf(type) === 'json') return;
  if (!isMap(body)) return refuse(msg('form_not_map'));
  for (const [field, value] of Object.entries(body)) {
    if (![value].flat().some((item) => isMap(item) || Array.isArray(item))) continue;
    refuse(msg('form_nested', { field }), field);
  }
}

const request = settings({
  url,
  method: choice(['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD']).optional(),
  headers: textsByName(/^[\w!#$%&'*+.^`|~-]+$/, msg('header_name_rule')).optional(),
  body: textOr(text(MAX_CODE_LENGTH), json)
    .optional()
    .describe('Text, or a map or list to be sent as JSON or as a form'),
  expect_status: list(integer(100, 599)).optional().describe('The statuses that count as success'),
}).superRefine(checkBody);

export const http = defineTaskType({
  schema: z.preprocess((value) => (isMap(value) ? value : { url: value }), request),
  description: 'A request to send',
  starter: { url: '' },
  syntax: 'text',
  reads: 'named_files',
  paramsLanguage: 'request',
  texts: (all) => textsIn(all),
  hasShortForm: true,
  jsonSetting: 'body',
});
