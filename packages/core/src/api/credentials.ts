import { z } from 'zod';
import { HTTP_TLS, NEGOTIATED_TLS } from '../sql/databases';
import { MAX_NAME_LENGTH, MAX_SECRET_LENGTH, MAX_TEXT_LENGTH } from '../limits';
import { parseAddress } from '../mail-address';
import { msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';
import { isStorable } from '../storable-text';
import { messageSchema, timeSchema } from './fields';
import { limitSchema } from './pools';
import type { RouteTable } from './route';

const textOf = (maxLength: number): z.ZodString =>
  z
    .string({
      error: ({ input }) => (input === undefined ? serializeMessage(msg('field_required')) : undefined),
    })
    .max(maxLength, serializeMessage(msg('field_too_long', { most: maxLength })))
    .refine(isStorable, serializeMessage(msg('field_not_text')));

const word = textOf(MAX_NAME_LENGTH)
  .trim()
  .min(1, serializeMessage(msg('field_required')));

/** Copying one line often brings its line end along. Text of several lines, such as a key, is kept whole. */
const secretText = textOf(MAX_SECRET_LENGTH).overwrite(
  (text) => /^[\r\n]*([^\r\n]+)[\r\n]*$/.exec(text)?.[1] ?? text,
);

const PORT_ADVICE = serializeMessage(msg('invalid_port'));

const server = {
  host: word.regex(/^[^/\s@]+$/, serializeMessage(msg('invalid_host'))),
  port: z
    .int(PORT_ADVICE)
    .min(1, PORT_ADVICE)
    .max(65_535, PORT_ADVICE)
    .optional()
    .describe("The type's usual port by default"),
};

const ca = textOf(MAX_TEXT_LENGTH).optional().describe('A certificate authority for `verify`, as PEM');

const database = {
  ...server,
  user: word,
  database: word.optional(),
  tls: z
    .enum(NEGOTIATED_TLS)
    .default('prefer')
    .describe(
      '`prefer` encrypts if the server can, and `require` always; `verify` also checks the certificate',
    ),
  ca,
};

const httpDatabase = {
  ...server,
  user: word,
  tls: z
    .enum(HTTP_TLS)
    .default('verify')
    .describe('`verify` is HTTPS with the certificate checked, `require` without that, and `off` is HTTP'),
  ca,
};

/** All of a connection but its password, so all that may be shown. */
const connectionSettingsSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('postgres'), ...database }),
  z.strictObject({ type: z.literal('mysql'), ...database }),
  z
    .strictObject({
      type: z.literal('trino'),
      ...httpDatabase,
      catalog: word.optional(),
      schema: word.optional(),
      auth: z.enum(['password', 'token']).default('password').describe('With `token`, the password is a JWT'),
    })
    .refine(({ catalog, schema }) => catalog ?? !schema, {
      path: ['catalog'],
      error: serializeMessage(msg('schema_needs_catalog')),
    }),
  z.strictObject({ type: z.literal('clickhouse'), ...httpDatabase, database: word.optional() }),
  z.strictObject({
    type: z.literal('treasure_data'),
    endpoint: z
      .url({ protocol: /^https?$/, error: serializeMessage(msg('invalid_endpoint')) })
      .max(MAX_NAME_LENGTH)
      .regex(/^[^@\0]*$/, serializeMessage(msg('key_in_endpoint')))
      .default('https://api.treasuredata.com'),
    database: word.optional(),
  }),
  z.strictObject({
    type: z.literal('smtp'),
    ...server,
    user: word.optional(),
    from: word.refine(parseAddress, serializeMessage(msg('invalid_sender'))).describe("The sender's address"),
    tls: z.enum(['starttls', 'implicit', 'off']).default('starttls'),
  }),
]);
export type ConnectionSettings = z.infer<typeof connectionSettingsSchema>;
export type ConnectionType = ConnectionSettings['type'];

const connectionInputSchema = z.object({
  settings: connectionSettingsSchema,
  password: secretText
    .optional()
    .describe(
      'For Treasure Data, the API key. Left out, the stored one is kept if the server is the same; empty, it is removed',
    ),
});
export type ConnectionInput = z.infer<typeof connectionInputSchema>;

const secretSchema = z.object({ name: z.string(), updatedAt: timeSchema, updatedBy: z.string() });
export type SecretView = z.infer<typeof secretSchema>;

const connectionSchema = secretSchema.extend({
  settings: connectionSettingsSchema,
  hasPassword: z.boolean(),
  limit: limitSchema.describe('The most attempts that may use it at once'),
  running: z.int().nullable().describe('The attempts that use it now; counted only if it has a limit'),
  channels: z.array(z.string()).describe('The alert channels that send their mail through it'),
});
export type ConnectionView = z.infer<typeof connectionSchema>;

const connectionTestSchema = z.object({ ok: z.boolean(), message: messageSchema });
export type ConnectionTest = z.infer<typeof connectionTestSchema>;

export const credentialRoutes = {
  'GET /projects/:project/secrets': {
    summary: "List the names of a project's secrets",
    access: 'developer',
    response: z.array(secretSchema),
  },
  'PUT /projects/:project/secrets/:secret': {
    summary: 'Set a secret',
    access: 'developer',
    body: z.object({ value: secretText.min(1, serializeMessage(msg('secret_empty'))) }),
  },
  'DELETE /projects/:project/secrets/:secret': { summary: 'Remove a secret', access: 'developer' },
  'GET /projects/:project/connections': {
    summary: "List a project's connections, without their passwords",
    access: 'developer',
    response: z.array(connectionSchema),
  },
  'PUT /projects/:project/connections/:connection': {
    summary: 'Set a connection',
    access: 'developer',
    body: connectionInputSchema,
    audited: ['settings'],
  },
  'PUT /projects/:project/connections/:connection/limit': {
    summary: "Set a connection's limit on attempts at once",
    access: 'developer',
    body: z.object({
      limit: limitSchema.describe('0 holds all the work that uses it, and null removes the limit'),
    }),
    audited: ['limit'],
  },
  'DELETE /projects/:project/connections/:connection': {
    summary: 'Remove a connection',
    access: 'developer',
  },
  'POST /projects/:project/connections/:connection/test': {
    summary: 'Test a connection',
    access: 'developer',
    body: z.object({
      unsaved: connectionInputSchema.optional().describe('Try these settings in place of the stored ones'),
    }),
    response: connectionTestSchema,
  },
} satisfies RouteTable;

/** The password is empty when there is none. For Treasure Data it is the API key. */
export type Connection<Type extends ConnectionType = ConnectionType> = Extract<
  ConnectionSettings,
  { type: Type }
> & { password: string };
