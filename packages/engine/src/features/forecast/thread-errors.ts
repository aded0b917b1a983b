import { deserializeError, serializeError } from 'serialize-error';

/** A message of birpc, which keeps a failed call's error in `e`. */
interface Message {
  e?: unknown;
}

/** A cloned error loses its code, by which a database that is away is told from a fault of ours. */
export const KEEPING_ERRORS = {
  serialize: (message: Message): Message =>
    message.e ? { ...message, e: serializeError(message.e) } : message,
  deserialize: (message: Message): Message =>
    message.e ? { ...message, e: deserializeError(message.e) } : message,
};
