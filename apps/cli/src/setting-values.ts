// Each reads the text of a flag or a variable, or refuses it.
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseByteSize } from '@daywheel/core/byte-size';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { DAY, MINUTE, parseDuration, SECOND } from '@daywheel/core/time/duration';

export const text = (value: string): string => value;

export function folder(value: string): string {
  return value.startsWith('~/') ? join(homedir(), value.slice(2)) : resolve(value);
}

export function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new Refusal('invalid', msg('setting_not_in_range', { value, least, most }));
  };
}

export function oneOf<Choice extends string>(...choices: Choice[]): (value: string) => Choice {
  return (value) => {
    const choice = choices.find((each) => each === value.toLowerCase());
    if (choice) return choice;
    throw new Refusal('invalid', msg('setting_not_a_choice', { value, choices }));
  };
}

/** The message leaves the value out, since it may hold a password. */
export function address(...schemes: string[]): (value: string) => string {
  return (value) => {
    if (schemes.some((scheme) => value.startsWith(`${scheme}://`))) return value;
    throw new Refusal('invalid', msg('setting_not_an_address', { scheme: schemes[0]! }));
  };
}

export function bucketAndPrefix(value: string): { bucket: string; prefix: string } {
  const [, bucket, path = ''] = /^s3:\/\/([\w.-]+)(\/[^?#]*)?$/i.exec(value) ?? [];
  const folders = path.split('/').filter(Boolean);
  if (bucket && !folders.some((name) => /^\.\.?$/.test(name))) return { bucket, prefix: folders.join('/') };
  throw new Refusal('invalid', msg('setting_not_a_bucket'));
}

export function endpoint(value: string): string {
  if (/^https?:\/\/[^@?#]+$/i.test(value) && URL.canParse(value)) return value;
  throw new Refusal('invalid', msg('setting_not_an_endpoint'));
}

export function receiverAddress(value: string): string {
  if (/^https?:\/\/[^?#]+$/i.test(value) && URL.canParse(value)) return value;
  throw new Refusal('invalid', msg('setting_not_a_receiver'));
}

export function keepingTime(value: string): number {
  if (value.toLowerCase() === 'forever') return Infinity;
  const duration = parseDuration(value);
  // "6m" means six minutes. Someone who meant six months would lose history for good, so short times are refused.
  if (duration >= DAY) return duration;
  throw new Refusal('invalid', msg('setting_under_a_day', { value }));
}

export function byteCount(value: string): number {
  const bytes = parseByteSize(value);
  if (bytes !== null) return bytes;
  throw new Refusal('invalid', msg('setting_not_a_size', { value }));
}

/** A worker needs ten seconds to notice a silent server, and then time to reach another. */
export function leaseTime(value: string): number {
  const duration = parseDuration(value);
  if (duration >= 20 * SECOND && duration <= DAY) return duration;
  throw new Refusal('invalid', msg('setting_not_a_lease', { value }));
}

/** The client's secret goes there, so plain HTTP must stay on this machine. */
export function issuerAddress(value: string): URL {
  const isIssuer = /^(https:\/\/[^@?#]+|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/[^?#]*)?)$/i.test(
    value,
  );
  if (isIssuer && URL.canParse(value) && !value.includes('/.well-known/')) return new URL(value);
  throw new Refusal('invalid', msg('setting_not_an_issuer'));
}

export function trustTime(value: string): number {
  const duration = parseDuration(value);
  if (duration >= MINUTE && duration <= DAY) return duration;
  throw new Refusal('invalid', msg('setting_not_a_trust_time'));
}

export function parseSecretKey(value: string): Buffer {
  if (/^[\da-f]{64}$/i.test(value)) return Buffer.from(value, 'hex');
  throw new Refusal('invalid', msg('setting_not_a_key'));
}
