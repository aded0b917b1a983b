import { MAX_BACKOFF, MAX_RERUN_TIMES } from '../limits';
import { msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';
import { parseDuration } from '../time/duration';
import { choice, decimal, duration, integer, settings } from './fields';

export const RERUN_MODES = ['always', 'on_failure', 'never'] as const;
export type RerunMode = (typeof RERUN_MODES)[number];

export const USUAL_RERUN_INTERVAL = '1m';

export const rerunSchema = settings({
  mode: choice(RERUN_MODES).optional(),
  times: integer(0, MAX_RERUN_TIMES).optional().describe('Automatic reruns after a failure; 0 by default'),
  interval: duration(0).optional().describe('The pause before each; 1m by default'),
  backoff: decimal(1, MAX_BACKOFF, msg('backoff_out_of_range', { most: MAX_BACKOFF }))
    .optional()
    .describe('Multiplies the pause each time; 1 by default'),
  max_interval: duration().optional().describe('The longest that the pause grows to; 1d by default'),
}).superRefine(({ interval = USUAL_RERUN_INTERVAL, max_interval: longest }, context) => {
  if (longest === undefined || parseDuration(longest) >= parseDuration(interval)) return;
  const message = serializeMessage(msg('max_interval_too_short', { interval }));
  context.addIssue({ code: 'custom', path: ['max_interval'], message });
});
