import { z } from 'zod';
import { ROLES } from '../actor';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '../limits';
import { msg } from '../messages/message';
import { serializeMessage } from '../messages/serialize';
import { cursorFields, pageOf, searchSchema, timeSchema, userNameSchema } from './fields';
import type { RouteTable } from './route';

const typedPassword = z.string().max(MAX_PASSWORD_LENGTH);
const newPassword = typedPassword.min(
  MIN_PASSWORD_LENGTH,
  serializeMessage(msg('password_short', { least: MIN_PASSWORD_LENGTH })),
);

/** In the audit log, these stand for a route where there was no request. */
export const PROVIDER_ROUTE = 'identity provider';
export const RECOVERY_ROUTE = 'daywheel user recover';

export const identitySchema = z.object({
  subject: z.string(),
  groups: z.array(z.string()),
  confirmedAt: timeSchema.nullable().describe('When the identity provider last vouched for them'),
  isRefused: z.boolean().describe('It no longer does, so their tokens wait for their next sign-in'),
});

export const userSchema = z.object({
  name: z.string(),
  siteAdmin: z.boolean().describe('Manages users, creates projects, and is admin of every project'),
  adminByHand: z.boolean(),
  adminGroups: z.array(z.string()).describe('The groups that make them a site administrator'),
  disabled: z.boolean(),
  successor: z.string().nullable().describe('Who has taken their tasks over'),
  identity: identitySchema.nullable().describe('Who they are at the identity provider'),
  createdAt: timeSchema,
});
export type User = z.infer<typeof userSchema>;

const givenPasswordSchema = z.object({
  password: z
    .string()
    .nullable()
    .describe('The random password, shown once; null if one was chosen, or passwords are off'),
});

const meSchema = z.object({ name: z.string(), siteAdmin: z.boolean() });
export type Me = z.infer<typeof meSchema>;

const grantSchema = z.object({ user: z.string(), role: z.enum(ROLES) });
export type Grant = z.infer<typeof grantSchema>;

const memberSchema = z.object({
  user: z.string(),
  role: z.enum(ROLES).describe('The highest of those given by hand and by group'),
  byHand: z.enum(ROLES).nullable(),
  byGroup: z.array(z.object({ group: z.string(), role: z.enum(ROLES) })),
  disabled: z.boolean(),
});
export type Member = z.infer<typeof memberSchema>;

export const tokenSchema = z.object({
  id: z.int(),
  name: z.string(),
  createdAt: timeSchema,
  expiresAt: timeSchema.nullable(),
  lastUsedAt: timeSchema.nullable(),
  issuedBy: z.string().nullable().describe('Who made it, if not its own user'),
});
export type Token = z.infer<typeof tokenSchema>;

export const newTokenFields = {
  name: z.string().trim().min(1).max(100),
  expiresInDays: z.int().min(1).max(3650).optional(),
};
export const issuedTokenSchema = tokenSchema.extend({ token: z.string().describe('Shown once') });

const auditEntrySchema = z.object({
  id: z.int(),
  at: timeSchema,
  user: z.string(),
  address: z.string(),
  project: z.string().nullable(),
  environment: z.string(),
  route: z.string().describe('Such as `POST /projects/:project/push`'),
  summary: z.string(),
  target: z.record(z.string(), z.unknown()).describe('What the request named; never code or a secret'),
  status: z.int().describe('The HTTP status of the answer'),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;

const auditQuerySchema = z.object({ user: searchSchema.optional(), ...cursorFields });
export type AuditQuery = z.infer<typeof auditQuerySchema>;

export const accountRoutes = {
  'POST /session': {
    summary: 'Sign in',
    access: 'open',
    bodyLimit: 16_384,
    body: z.object({ name: z.string().trim().max(200), password: typedPassword }),
    response: meSchema,
  },
  'GET /session': {
    summary: 'Say who is signed in, if anyone is',
    access: 'open',
    response: z.object({ user: meSchema.nullable() }),
  },
  'DELETE /session': { summary: 'Sign out', access: 'signed_in' },
  'GET /me': { summary: 'Say who is signed in', access: 'signed_in', response: meSchema },
  'PUT /me/password': {
    summary: 'Change your password, which signs you out elsewhere',
    access: 'signed_in',
    body: z.object({ current: typedPassword, password: newPassword }),
  },
  'GET /tokens': {
    summary: 'List your API tokens',
    access: 'signed_in',
    query: z.object({ user: z.string().optional().describe("A site administrator may list someone else's") }),
    response: z.array(tokenSchema),
  },
  'POST /tokens': {
    summary: 'Create an API token',
    access: 'signed_in',
    body: z.object({
      ...newTokenFields,
      user: z.string().optional().describe('A site administrator may create one for someone else'),
    }),
    audited: ['name', 'user'],
    response: issuedTokenSchema,
  },
  'DELETE /tokens/:tokenId': {
    summary: "Revoke one of your API tokens; a site administrator may revoke anyone's",
    access: 'signed_in',
  },
  'GET /users': { summary: 'List users', access: 'site_admin', response: z.array(userSchema) },
  'POST /users': {
    summary: 'Add a user',
    access: 'site_admin',
    body: z.object({
      name: userNameSchema,
      password: newPassword.optional(),
      siteAdmin: z.boolean().default(false),
    }),
    audited: ['name', 'siteAdmin'],
    response: userSchema.extend(givenPasswordSchema.shape),
  },
  'PATCH /users/:user': {
    summary: 'Disable, enable, promote or demote a user',
    access: 'site_admin',
    body: z.object({ siteAdmin: z.boolean().optional(), disabled: z.boolean().optional() }),
    audited: ['siteAdmin', 'disabled'],
    response: userSchema,
  },
  'PUT /users/:user/password': {
    summary: "Reset a user's password",
    access: 'site_admin',
    body: z.object({ password: newPassword.optional() }),
    response: givenPasswordSchema,
  },
  'GET /projects/:project/members': {
    summary: "List a project's members",
    access: 'viewer',
    response: z.array(memberSchema),
  },
  'POST /projects/:project/members': {
    summary: 'Add a member; 409 if they have a role by hand already',
    access: 'admin',
    body: grantSchema,
    audited: ['user', 'role'],
    response: memberSchema,
  },
  'PUT /projects/:project/members/:user': {
    summary: "Grant a role; a developer or admin can run any code as the workers' account",
    access: 'admin',
    body: z.object({ role: z.enum(ROLES) }),
    audited: ['role'],
    response: memberSchema,
  },
  'DELETE /projects/:project/members/:user': {
    summary: 'Remove a member; a role from a group stays',
    access: 'admin',
  },
  'GET /audit': {
    summary: 'Read the whole audit log, newest first',
    access: 'site_admin',
    query: auditQuerySchema,
    response: pageOf(auditEntrySchema),
  },
  'GET /projects/:project/audit': {
    summary: "Read a project's audit log, newest first",
    access: 'admin',
    query: auditQuerySchema,
    response: pageOf(auditEntrySchema),
  },
} satisfies RouteTable;
