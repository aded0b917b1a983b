import { z } from 'zod';
import { writeJson } from '../json';
import { MAX_CODE_LENGTH, MAX_TEXT_LENGTH } from '../limits';
import { type Message, msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';
import { Refusal } from '../refusal';
import { bodyFormatOf, contentTypeIn } from './body-format';
import {
  choice,
  exactlyOne,
  filled,
  flag,
  integer,
  isMap,
  list,
  name,
  settings,
  text,
  textsByName,
} from './fields';

// What a task runs: one setting for each task type.

const code = filled(MAX_CODE_LENGTH);

const file = text(MAX_TEXT_LENGTH, (typed) => {
  const path = typed.trim().replaceAll('\\', '/');
  if (path && !/^(\/|[a-z]:\/)/i.test(path)) return path;
  throw new Refusal('invalid', msg('not_project_path'));
});

const url = text(MAX_TEXT_LENGTH, (typed) => {
  if (/^(https?:\/\/\S|\$\{)/i.test(typed.trim())) return typed.trim();
  throw new Refusal('invalid', msg('url_scheme_missing', { text: typed }));
});

const json = z.union([z.record(z.string(), z.unknown()), z.array(z.unknown())]).refine(
  (body) => {
    const written = writeJson(body);
    return written.length <= MAX_CODE_LENGTH && !/(?<!\\)(\\\\)*\\u(0000|d[89a-f])/.test(written);
  },
  serializeMessage(msg('json_body_too_long', { limit: MAX_CODE_LENGTH })),
);

/** Zod's message for a union hides the cause, so the message of the branch that fits the value's shape is used. */
function textOr<Text, Other>(plain: z.ZodType<Text>, other: z.ZodType<Other>): z.ZodType<Text | Other> {
  return z.union([plain, other], {
    error: (issue) =>
      issue.code === 'invalid_union'
        ? issue.errors[typeof issue.input === 'object' ? 1 : 0]?.at(-1)?.message
        : undefined,
  });
}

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

const http = settings({
  url,
  method: choice(['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD']).optional(),
  headers: textsByName(/^[\w!#$%&'*+.^`|~-]+$/, msg('header_name_rule')).optional(),
  body: textOr(text(MAX_CODE_LENGTH), json)
    .optional()
    .describe('Text, or a map or list to be sent as JSON or as a form'),
  expect_status: list(integer(100, 599)).optional().describe('The statuses that count as success'),
}).superRefine(checkBody);

export const codeSettings = {
  shell: code.optional().describe('A shell script'),
  python: textOr(code, settings({ file })).optional().describe('Python code, or {file}'),
  sql: settings({ connection: name, query: code.optional(), file: file.optional() })
    .superRefine(exactlyOne(['query', 'file']))
    .optional()
    .describe('Statements to run on a connection'),
  http: z
    .preprocess((value) => (isMap(value) ? value : { url: value }), http)
    .optional()
    .describe('A request to send'),
  virtual: flag
    .pipe(z.literal(true, serializeMessage(msg('virtual_not_true'))))
    .optional()
    .describe('Runs nothing, and succeeds when its upstreams have'),
  workflow: settings({
    file: file.optional(),
    text: code.optional(),
    sla_steps: flag.optional().describe('It has steps under sla; read from the workflow'),
  })
    .superRefine(exactlyOne(['file', 'text']))
    .optional()
    .describe('A .dig workflow; never written in a task file'),
};
