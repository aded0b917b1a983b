import { type Message, msg, sentences } from '../messages/message';
import { parseMessage } from '../messages/serialize';
import type { CheckResult } from './result';

const NAMED = 3;

/** Says what is wrong with the first few of these checks, none of which has passed. */
export function summaryOf(results: CheckResult[]): Message {
  return sentences(
    ...results.slice(0, NAMED).map(({ name, outcome, message }) =>
      msg(outcome === 'broken' ? 'check_broken' : 'check_failed', {
        name,
        cause: parseMessage(message ?? ''),
      }),
    ),
    results.length > NAMED && msg('more_checks_failed', { count: results.length - NAMED }),
  );
}
