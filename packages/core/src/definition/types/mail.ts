import { escape } from 'es-toolkit';
import { z } from 'zod';
import { MAX_CODE_LENGTH, MAX_TEXT_LENGTH } from '../../limits';
import { addressesIn } from '../../mail-address';
import { msg } from '../../messages/message';
import { serializeMessage } from '../../messages/serialize';
import { placeholdersIn } from '../../parameters/placeholders';
import { renderCode, type Writers } from '../../parameters/render';
import type { Variables } from '../../parameters/variables';
import { Refusal } from '../../refusal';
import { exactlyOne, file, filled, flag, isMap, list, name, settings, text } from '../fields';
import { defineTaskType, textsIn } from './module';

export const MAIL_CONNECTIONS = ['smtp'] as const;

/** Those with placeholders are checked when the task runs. */
function addresses(most: number): z.ZodType<string> {
  return text(MAX_TEXT_LENGTH, (typed) => {
    if (placeholdersIn(typed).length > 0) return typed.trim();
    const { length } = addressesIn(typed);
    if (length === 0 || length > most) throw new Refusal('invalid', msg('not_mail_address', { text: typed }));
    return typed.trim();
  });
}

const recipients = list(addresses(Infinity));

const message = settings({
  connection: name.describe('An smtp connection'),
  from: addresses(1).optional().describe("The connection's sender by default"),
  to: z
    .preprocess((given) => given ?? [], recipients)
    .refine((entries) => entries.length > 0, serializeMessage(msg('mail_needs_recipient'))),
  cc: recipients.optional(),
  bcc: recipients.optional(),
  subject: filled(MAX_TEXT_LENGTH),
  body: text(MAX_CODE_LENGTH).optional(),
  file: file.optional().describe('A file of the project that holds the body'),
  html: flag.optional().describe('The body is HTML; false by default'),
  attachments: list(file).optional().describe('Files of the project, sent as they are'),
}).superRefine((given, context) => {
  if ('file' in given) exactlyOne(['body', 'file'])(given, context);
});

export const mail = defineTaskType({
  schema: message,
  description: 'An e-mail to send',
  starter: {
    connection: '',
    to: [],
    subject: 'Report for ${sys_biz_day}',
    body: 'The data for ${sys_biz_day} is ready.\n',
  },
  syntax: 'text',
  reads: 'named_files',
  paramsLanguage: 'request',
  texts: ({ from, to, cc, bcc, subject, body, file: bodyFile }) => [
    ...textsIn({ from, to, cc, bcc, subject, body }),
    { path: ['file'], language: 'request', file: bodyFile },
  ],
  assets: ({ attachments = [] }) =>
    attachments.map((path, index) => ({ path: ['attachments', index], file: path })),
  marksTaskFile: {
    inValue: (value) => isMap(value) && 'connection' in value,
    inText: /[\s{,]connection *[:：]/,
  },
});

/** In HTML every value is escaped, so that it stays text. Without `secret`, references to secrets are left. */
export function renderMailText(
  template: string,
  variables: Variables,
  secret: Writers['secret'],
  isHtml = false,
): string {
  const write = (value: string): string => (isHtml ? escape(value) : value);
  return renderCode(template, variables, {
    value: write,
    data: write,
    secret: secret && ((it) => write(secret(it))),
  });
}
