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

const userSchema = z.object({
  name: z.string(),
  siteAdmin: z.boolean().describe('Manages users, creates projects, and is admin of every project'),
  disabled: z.boolean(),
  createdAt: timeSchema,
});
export type User = z.infer<typeof userSchema>;

const givenPasswordSchema = z.object({
  password: z.string().nullable().describe('The random password, shown once; null if one was chosen'),
});

const meSchema = z.object({ name: z.string(), siteAdmin: z.boolean() });
export type Me = z.infer<typeof meSchema>;

const memberSchema = z.object({ user: z.string(), role: z.enum(ROLES) });
export type Member = z.infer<typeof memberSchema>;

const tokenSchema = z.object({
  id: z.int(),
  name: z.string(),
  createdAt: timeSchema,
  expiresAt: timeSchema.nullable(),
  lastUsedAt: timeSchema.nullable(),
});
export type Token = z.infer<typeof tokenSchema>;

const auditEntrySchema = z.object({
  id: z.int(),
  at: timeSchema,
  user: z.string(),
  address: z.string(),
  project: z.string().nullable(),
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
      name: z.string().trim().min(1).max(100),
      expiresInDays: z.int().min(1).max(3650).optional(),
      user: z.string().optional().describe('A site administrator may create one for someone else'),
    }),
    audited: ['name', 'user'],
    response: tokenSchema.extend({ token: z.string().describe('Shown once') }),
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
    summary: 'Add a member; 409 if they are one already',
    access: 'admin',
    body: memberSchema,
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
  'DELETE /projects/:project/members/:user': { summary: 'Remove a member', access: 'admin' },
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
