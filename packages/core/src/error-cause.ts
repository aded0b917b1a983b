import { about, type Message, verbatim } from './messages/message';
import { KnownError } from './refusal';

/** OpenSSL wraps its few words of reason in codes and the place in its source. */
const OPENSSL_ERROR = /[\dA-F]{8,16}:error:[\dA-F]{8}:[^:\n]*:[^:\n]*:([^:\n]*):.*\n?/g;

/** An error from some other system in one line, down to the cause that a driver may have wrapped. */
export function causeOf(error: unknown): string {
  if (typeof error !== 'object' || error === null) return String(error);
  // Trying each address of a host gives an error with no message of its own.
  const { message = '', cause, errors = [] } = error as Partial<AggregateError>;
  const own = message.replace(OPENSSL_ERROR, 'TLS failed ($1) ').trim() || errors.map(causeOf).join('; ');
  const inner = cause === undefined ? '' : causeOf(cause);
  return own.includes(inner) ? own : `${own}: ${inner}`;
}

/** The same for a user, with our own part of it in their language. */
export function messageOfError(error: unknown): Message {
  if (!(error instanceof KnownError)) return verbatim(causeOf(error));
  return error.cause === undefined ? error.detail : about(error.detail, messageOfError(error.cause));
}
