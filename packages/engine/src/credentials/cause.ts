/** An error from some other system in one line, down to the cause that a driver may have wrapped. */
export function causeOf(error: unknown): string {
  if (typeof error !== 'object' || error === null) return String(error);
  // Trying each address of a host gives an error with no message of its own.
  const { message = '', cause, errors = [] } = error as Partial<AggregateError>;
  const own = message || errors.map(causeOf).join('; ');
  const inner = cause === undefined ? '' : causeOf(cause);
  return own.includes(inner) ? own : `${own}: ${inner}`;
}
