import { type Message, msg, verbatim } from '../messages/message';
import { parseMessage } from '../messages/serialize';

/** Why a history row was written: first what the scheduler does, then what people ask for. */
const CAUSES = [
  'schedule',
  'upstream',
  'data',
  'claim',
  'result',
  'lease_expired',
  'sla',
  'restore',
  'publish',
  'rename',
  'calendar',
  'run_now',
  'backfill',
  'task_pause',
  'task_start',
  'task_offline',
  'archive',
  'project_deleted',
  'rerun',
  'pause',
  'resume',
  'kill',
  'mark_success',
  'mark_failed',
  'waive',
  'probe',
  'waive_wait',
  'drop',
  'signal',
] as const;

/** These take no comment from users. Any that they have is ours. */
const EXPLAINED_CAUSES: string[] = ['publish', 'rename', 'archive', 'run_now'] satisfies Cause['cause'][];

export interface Cause {
  cause: (typeof CAUSES)[number];
  actor?: string;
  /** A user's own words, or with one of `EXPLAINED_CAUSES` a serialized message. */
  comment?: string;
}

/** A later version may have written a cause that this one does not know. */
export function causeMessage(cause: string): Message {
  const known = CAUSES.find((each) => each === cause);
  return known ? msg(`cause_${known}`) : verbatim(cause);
}

/** The comment of a history row. A user's stays as it was typed, even if it looks like a message. */
export function commentOf({ cause, comment }: { cause: string; comment: string | null }): Message | null {
  if (comment === null) return null;
  return EXPLAINED_CAUSES.includes(cause) ? parseMessage(comment) : verbatim(comment);
}
