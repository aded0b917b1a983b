import { z } from 'zod';
import { text, textsByName } from '../definition/fields';
import { INSTANCE_STATES } from '../lifecycle/states';
import { msg } from '../messages/message';
import { VALUE_NAME } from '../parameters/values';
import { messageSchema, timeSchema } from './fields';
import { effectsSchema } from './operations';
import type { RouteTable } from './route';

const OUTCOMES = {
  taken: 'An instance has ended by it',
  kept: 'It takes effect when the instance is ready, or has been generated',
  repeated: 'The slot already has this signal',
  ended: 'The instance has ended otherwise, and a rerun would take the signal',
  unscheduled: 'The slot has no scheduled instance, and a backfill would take the signal',
} as const;
export type SignalOutcome = keyof typeof OUTCOMES;

const signalSchema = z.strictObject({
  time: z.string().describe("Any time in the slot's period, in the task's zone unless it has an offset"),
  values: textsByName(VALUE_NAME, msg('value_name_rule')).optional().describe('For its downstream'),
  fail: z.boolean().default(false).describe('The work outside has failed'),
  comment: text().optional().describe("For the instance's history"),
});
export type SignalRequest = z.infer<typeof signalSchema>;

const receiptSchema = z.object({
  outcome: z.enum(Object.keys(OUTCOMES) as SignalOutcome[]).describe(
    Object.entries(OUTCOMES)
      .map(([outcome, meaning]) => `${outcome}: ${meaning}.`)
      .join(' '),
  ),
  planTime: timeSchema.describe('Of the slot'),
  instances: z.array(z.object({ id: z.int(), state: z.enum(INSTANCE_STATES) })).describe('Of the slot'),
  text: messageSchema.describe('The outcome, in a sentence'),
});
export type SignalReceipt = z.infer<typeof receiptSchema>;

const answerSchema = receiptSchema.extend({ timedOut: effectsSchema.shape.timedOut });
export type SignalAnswer = z.infer<typeof answerSchema>;

export const signalRoutes = {
  'POST /projects/:project/tasks/:task/signal': {
    summary: 'Complete a slot of an external task',
    access: 'operator',
    audited: ['time', 'fail', 'reviveTimedOut'],
    body: signalSchema.extend({
      reviveTimedOut: z
        .boolean()
        .default(false)
        .describe('Rerun the downstream that failed with `wait_timeout`'),
    }),
    response: answerSchema,
  },
} satisfies RouteTable;
