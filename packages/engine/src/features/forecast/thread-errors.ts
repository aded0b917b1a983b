import { deserializeError, serializeError } from 'serialize-error';

/** A message of birpc, which keeps a failed call's error in `e`. */
interface Message {
  e?: unknown;
}

/** Serializes errors with their codes, which cloning would drop. The code tells an unreachable database from a bug. */
export const KEEPING_ERRORS = {
  serialize: (message: Message): Message =>
    message.e ? { ...message, e: serializeError(message.e) } : message,
  deserialize: (message: Message): Message =>
    message.e ? { ...message, e: deserializeError(message.e) } : message,
};
