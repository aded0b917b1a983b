import { type Message, msg, verbatim } from '../messages/message';

/** Why a history row was written: first what the scheduler does, then what people ask for. */
const CAUSES = [
  'schedule',
  'upstream',
  'claim',
  'result',
  'lease_expired',
  'sla',
  'restore',
  'publish',
  'calendar',
  'run_now',
  'backfill',
  'task_pause',
  'task_start',
  'task_offline',
  'rerun',
  'pause',
  'resume',
  'kill',
  'mark_success',
  'mark_failed',
  'waive',
  'drop',
] as const;

export interface Cause {
  cause: (typeof CAUSES)[number];
  actor?: string;
  comment?: string;
}

/** A later version may have written a cause that this one does not know. */
export function causeMessage(cause: string): Message {
  const known = CAUSES.find((each) => each === cause);
  return known ? msg(`cause_${known}`) : verbatim(cause);
}
