/** SQL: the list of states in which an instance has ended. */
export const ENDED = "('succeeded', 'failed', 'skipped')";
