import { z } from 'zod';
import { MAX_BULK_ITEMS, MAX_LIST_LENGTH, MAX_NAME_LENGTH, MAX_TEXT_LENGTH } from '../limits';
import { msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';
import { confirmationFields, previewFields } from './confirmation';
import { cursorFields, idSchema, messageSchema, pageOf, timeSchema } from './fields';
import { CHANNEL_LANGUAGES } from '../messages/language';
import type { RouteTable } from './route';

export const ALERT_KINDS = [
  'failure',
  'check',
  'wait_timeout',
  'sla_missed',
  'sla_at_risk',
  'missing_upstream',
  'blocked',
  'probe',
  'generation',
  'approval',
  'no_worker',
  'calendar',
  'restore',
] as const;
export type AlertKind = (typeof ALERT_KINDS)[number];

/** What is known of the latest occurrence. Each field is there only for the kinds that it names. */
const factsSchema = z
  .object({
    reason: z.string().describe('failure: the reason of the instance'),
    exitCode: z.int().describe('failure'),
    message: messageSchema.describe('failure, check, generation, probe: the error'),
    backfill: z.string().describe('failure: the name of the backfill, whose failures share one alert'),
    upstream: z
      .string()
      .describe(
        'missing_upstream; blocked: the neighbour, as project/task; wait_timeout, sla_missed: the task at the root; sla_at_risk: the one responsible; calendar: the one that cannot be followed',
      ),
    upstreamState: z.enum(['failed', 'waiting']).describe('blocked: `waiting` if the failure is further up'),
    deadline: timeSchema.describe('sla_at_risk'),
    expectedAt: timeSchema.describe('sla_at_risk: the forecast end, if there is one'),
    request: z.int().describe('approval: the id of the request, which `message` describes'),
    pool: z.string().describe('no_worker'),
    calendar: z.string().describe('calendar'),
    coveredUntil: z.string().describe('calendar: its last date'),
  })
  .partial();
export type AlertFacts = z.infer<typeof factsSchema>;

const alertSchema = z.object({
  id: idSchema,
  kind: z.enum(ALERT_KINDS),
  text: messageSchema.describe('The alert as a sentence'),
  task: z.string().nullable(),
  instanceId: idSchema.nullable().describe('The latest of its instances'),
  planTime: timeSchema.nullable(),
  instances: z.int().describe('How many instances it stands for'),
  facts: factsSchema,
  blocked: z
    .object({ instances: z.int(), tasks: z.array(z.string()), truncated: z.boolean() })
    .nullable()
    .describe('What it held up when it was last announced, with the nearest tasks'),
  raisedAt: timeSchema,
  lastAt: timeSchema,
  closedAt: timeSchema.nullable(),
  closedBy: z.string().nullable().describe('Null if it closed itself'),
  deliveries: z.object({ delivered: z.int(), partial: z.int(), pending: z.int(), failing: z.int() }),
  unknownChannels: z.array(z.string()).describe('Names in `notify` that are no channel'),
});
export type AlertView = z.infer<typeof alertSchema>;

const deliverySchema = z.object({
  id: idSchema,
  channel: z.string(),
  event: z.enum(['raised', 'repeated', 'closed']),
  state: z
    .enum(['delivered', 'partial', 'pending', 'failing'])
    .describe('partial: some recipients were refused, and `error` names them'),
  attempts: z.int(),
  error: messageSchema.nullable(),
  createdAt: timeSchema,
  deliveredAt: timeSchema.nullable(),
  nextAttemptAt: timeSchema.nullable(),
});
export type DeliveryView = z.infer<typeof deliverySchema>;
export type AlertEvent = DeliveryView['event'];

const WEBHOOK_TYPES = ['webhook', 'slack', 'dingtalk', 'feishu', 'wecom'] as const;
export type WebhookType = (typeof WEBHOOK_TYPES)[number];
/** The types that take a signing secret. */
export const SIGNED_TYPES: readonly WebhookType[] = ['webhook', 'dingtalk', 'feishu'];

const channelSettingsSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('email'),
    connection: z.string().min(1).max(MAX_NAME_LENGTH).describe('An smtp connection of the project'),
    to: z
      .array(z.email({ pattern: z.regexes.html5Email }).max(MAX_NAME_LENGTH))
      .min(1)
      .max(MAX_LIST_LENGTH),
  }),
  z.strictObject({ type: z.enum(WEBHOOK_TYPES) }),
]);
export type ChannelSettings = z.infer<typeof channelSettingsSchema>;

const channelInputSchema = z.object({
  settings: channelSettingsSchema,
  language: z
    .enum(CHANNEL_LANGUAGES)
    .optional()
    .describe('Of its messages. Left out, the stored one is kept; a new channel has English'),
  isDefault: z.boolean().default(true).describe('It gets the alerts of tasks that name no channel'),
  url: z
    .url({ protocol: /^https?$/, error: serializeMessage(msg('invalid_channel_url')) })
    .max(MAX_TEXT_LENGTH)
    .optional()
    .describe('Never shown again. Left out, the stored one is kept'),
  secret: z
    .string()
    .trim()
    .max(MAX_TEXT_LENGTH)
    .optional()
    .describe('Signs each message. Left out, the stored one is kept; empty, there is none'),
});
export type ChannelInput = z.infer<typeof channelInputSchema>;

const channelSchema = z.object({
  name: z.string(),
  settings: channelSettingsSchema,
  isDefault: z.boolean(),
  language: z.enum(CHANNEL_LANGUAGES),
  host: z.string().nullable().describe('All that is shown of the URL'),
  hasSecret: z.boolean(),
  pending: z.int().describe('Deliveries still to be made'),
  error: messageSchema.nullable().describe('Why the last delivery failed'),
  updatedAt: timeSchema,
  updatedBy: z.string(),
});
export type ChannelView = z.infer<typeof channelSchema>;

export const alertRoutes = {
  'GET /projects/:project/alerts': {
    summary: 'List alerts, newest first',
    access: 'viewer',
    query: z.object({ state: z.enum(['open', 'closed']).optional(), ...cursorFields }),
    response: pageOf(alertSchema),
  },
  'GET /projects/:project/alert-count': {
    summary: 'Count the open alerts, and the channels that are failing',
    access: 'viewer',
    response: z.object({ open: z.int(), failingChannels: z.int() }),
  },
  'POST /projects/:project/alerts/close': {
    summary: 'Close alerts by hand',
    access: 'operator',
    body: z.object({
      ids: z.union([z.array(idSchema).min(1).max(MAX_BULK_ITEMS), z.literal('all')]),
      ...confirmationFields,
    }),
    response: z.object({ closed: z.int(), ...previewFields }),
    audited: ['ids'],
  },
  'GET /projects/:project/alerts/:alertId/deliveries': {
    summary: "List an alert's latest deliveries",
    access: 'viewer',
    response: z.array(deliverySchema),
  },
  'POST /projects/:project/deliveries/:deliveryId/retry': {
    summary: 'Try a delivery again now',
    access: 'operator',
  },
  'GET /projects/:project/channels': {
    summary: "List a project's alert channels, without their URLs and secrets",
    access: 'developer',
    response: z.array(channelSchema),
  },
  'PUT /projects/:project/channels/:channel': {
    summary: 'Set an alert channel',
    access: 'developer',
    body: channelInputSchema,
    audited: ['settings', 'isDefault'],
  },
  'DELETE /projects/:project/channels/:channel': { summary: 'Remove an alert channel', access: 'developer' },
  'POST /projects/:project/channels/:channel/test': {
    summary: 'Send a test message to a channel',
    access: 'developer',
    body: z.object({
      unsaved: channelInputSchema.optional().describe('Try these settings in place of the stored ones'),
    }),
    response: z.object({ ok: z.boolean(), message: messageSchema }),
  },
} satisfies RouteTable;
