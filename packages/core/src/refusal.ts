import { type Message, translate } from './messages/message';

/** One thing wrong with a user's input, and where it stands. */
export interface Problem {
  message: Message;
  file?: string;
  line?: number;
  task?: string;
  /** The setting at fault, such as `['depends_on', 0]`. */
  path?: (string | number)[];
}

export const REFUSAL_STATUS = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  outdated: 412,
  too_large: 413,
  throttled: 429,
} as const;

/** An error that we can explain in any language. Its `message` is the English. */
export class KnownError extends Error {
  constructor(
    public detail: Message,
    options?: ErrorOptions,
  ) {
    super(translate(detail, 'en'), options);
  }
}

/** A request that is turned down, with a message for the user. Any other error is our fault. */
export class Refusal extends KnownError {
  constructor(
    readonly kind: keyof typeof REFUSAL_STATUS,
    detail: Message,
    readonly problems: Problem[] = [],
  ) {
    super(detail);
  }
}
