import { causeOf } from '@daywheel/core/error-cause';
import { destination, type DestinationStream, type Logger, pino, stdTimeFunctions } from 'pino';

const UNWRITTEN_LOG_BYTES = 2 ** 20;

/** A log that cannot be written, on a full disk say, must not stop the work. */
function standardError(): DestinationStream {
  return destination({ fd: process.stderr.fd, sync: true, maxLength: UNWRITTEN_LOG_BYTES }).on(
    'error',
    () => {},
  );
}

/** Drivers attach a query's parameters, or a client with its password, to errors. Those must not reach the log. */
function withoutAttachments(error: unknown): object {
  const { name, code, stack } = (error ?? {}) as NodeJS.ErrnoException;
  return { type: name, message: causeOf(error), code, stack };
}

export function createLogger(level: string, output = standardError()): Logger {
  return pino(
    {
      level,
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (name) => ({ level: name }) },
      serializers: { err: withoutAttachments },
    },
    output,
  );
}
