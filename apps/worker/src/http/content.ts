import { randomUUID } from 'node:crypto';
import { type BodyFormat, bodyFormatOf } from '@daywheel/core/definition/body-format';
import { writeJson } from '@daywheel/core/json';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { charsetOf } from '@daywheel/connectors/http/content-type';
import type { RequestHeaders } from '@daywheel/connectors/http/open-request';
import { isConfig, textOf, type Value } from '@daywheel/workflow/config';
import iconv from 'iconv-lite';
import type { HttpRequest } from './send-request';

type Field = [name: string, value: string];

/** What a request carries, and the content type that goes with it. */
export interface Content {
  body: Buffer;
  type: string;
}

/** A name that comes more than once keeps each of its values. */
export function headersOf(fields: Field[]): RequestHeaders {
  const byName = new Map<string, Set<string>>();
  for (const [name, value] of fields) {
    const key = name.toLowerCase();
    byName.set(key, (byName.get(key) ?? new Set<string>()).add(value));
  }
  return Object.fromEntries(
    [...byName].map(([name, values]) => [name, values.size > 1 ? [...values] : [...values][0]!]),
  );
}

export function textContent(text: string, type: string): Content {
  return { body: bytesOf(text, type), type };
}

/** A map or list, written as its content type says. */
export function dataContent(data: Value, type: string, format: BodyFormat = bodyFormatOf(type)): Content {
  if (format === 'json') return textContent(writeJson(data), type);
  if (format === 'form') return textContent(urlEncoded(fieldsOf(data), type), type);
  const boundary = randomUUID();
  const parts = fieldsOf(data).map(([name, value]) => {
    const quoted = name.replace(/["\r\n]/g, encodeURIComponent);
    return `--${boundary}\r\nContent-Disposition: form-data; name="${quoted}"\r\n\r\n${value}\r\n`;
  });
  return {
    body: bytesOf(`${parts.join('')}--${boundary}--\r\n`, type),
    type: `${type.replace(/;\s*boundary=[^;]*/i, '')}; boundary=${boundary}`,
  };
}

/** A list repeats its name. A form has no nested values, so a map is written as JSON. */
export function fieldsOf(form: Value): Field[] {
  if (!isConfig(form)) throw new Refusal('invalid', msg('sent_form_not_map'));
  return Object.entries(form).flatMap(([name, value]) =>
    [value].flat().map((item): Field => [name, textOf(item)]),
  );
}

/** Not `URLSearchParams`, which writes only UTF-8. */
export function urlEncoded(fields: Field[], type = ''): string {
  const escape = (byte: string): string =>
    byte === ' ' ? '+' : `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  const encode = (text: string): string =>
    bytesOf(text, type)
      .toString('latin1')
      .replace(/[^\w*.-]/g, escape);
  return fields.map((field) => field.map(encode).join('=')).join('&');
}

function bytesOf(text: string, type: string): Buffer {
  const charset = charsetOf(type);
  if (!charset || /^utf-?8/i.test(charset) || !iconv.encodingExists(charset)) return Buffer.from(text);
  const bytes = iconv.encode(text, charset);
  // The library writes "?" for a character that the charset lacks.
  if (iconv.decode(bytes, charset) === text) return bytes;
  throw new Refusal('invalid', msg('body_outside_charset', { charset }));
}

export function withContent(request: Omit<HttpRequest, 'body'>, { type, body }: Content): HttpRequest {
  return { ...request, headers: { ...request.headers, ...(type && { 'content-type': type }) }, body };
}
