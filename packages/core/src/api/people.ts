import { z } from 'zod';
import { ROLES, SERVICE_ROLES } from '../actor';
import { MAX_PASSWORD_LENGTH } from '../limits';
import { newTokenFields, issuedTokenSchema, tokenSchema, userSchema, identitySchema } from './accounts';
import { confirmationFields, previewFields } from './confirmation';
import { messageSchema, userNameSchema } from './fields';
import type { RouteTable } from './route';

const providerText = z.string().trim().min(1).max(500);

const startFields = {
  returnTo: z.string().max(20_000).default('/').describe('The page of the console to come back to'),
};
const startedSchema = z.object({ url: z.string().describe('Where to send the browser') });

const groupRoleSchema = z.object({ group: z.string(), role: z.enum(ROLES) });
export type GroupRole = z.infer<typeof groupRoleSchema>;

const serviceAccountSchema = z.object({
  name: z.string(),
  user: z.string().describe('Its name in the history and among members, such as `service:sales:ci`'),
  role: z.enum(ROLES),
  tokens: z.array(tokenSchema),
});
export type ServiceAccount = z.infer<typeof serviceAccountSchema>;

const inProject = { project: z.string(), environment: z.string() };

const departureSchema = z.object({
  applied: z.boolean(),
  user: userSchema,
  owned: z
    .array(z.object({ ...inProject, tasks: z.array(z.string()), successorHasRole: z.boolean() }))
    .describe('The tasks that they own, apart from those that are offline'),
  authored: z
    .array(z.object({ ...inProject, task: z.string(), reads: z.string(), successorHasRole: z.boolean() }))
    .describe('Tasks that may read the values of the project `reads` on their role there'),
  tokens: z.array(tokenSchema).describe('Their own, which stop'),
  issued: z
    .array(tokenSchema.extend({ user: z.string() }))
    .describe('Tokens that they made for other accounts, and so may know'),
  ...previewFields,
});
export type Departure = z.infer<typeof departureSchema>;

export const peopleRoutes = {
  'GET /sign-in': {
    summary: 'Say how one signs in here',
    access: 'open',
    response: z.object({
      provider: z.string().nullable().describe('The name of the identity provider, if there is one'),
      passwords: z.boolean(),
      failure: messageSchema.nullable().describe('Why this browser has just come back from it in vain'),
    }),
  },
  'POST /sign-in': {
    summary: 'Begin to sign in at the identity provider',
    access: 'open',
    readOnly: true,
    bodyLimit: 32_768,
    body: z.object(startFields),
    response: startedSchema,
  },
  'GET /me/identity': {
    summary: 'Say who you are at the identity provider',
    access: 'signed_in',
    response: z.object({ identity: identitySchema.nullable() }),
  },
  'POST /me/identity': {
    summary: 'Begin to link yourself to your account at the identity provider',
    access: 'signed_in',
    readOnly: true,
    body: z.object({ password: z.string().max(MAX_PASSWORD_LENGTH), ...startFields }),
    response: startedSchema,
  },
  'PUT /users/:user/identity': {
    summary: 'Link a user to a subject of the identity provider',
    access: 'site_admin',
    body: z.object({ subject: providerText }),
    audited: ['subject'],
    response: userSchema,
  },
  'DELETE /users/:user/identity': {
    summary: 'Unlink a user from the identity provider',
    access: 'site_admin',
    response: userSchema,
  },
  'POST /users/:user/disable': {
    summary: 'Disable a user, and hand their tasks over',
    access: 'site_admin',
    body: z.object({
      successor: z.string().optional().describe('The user who takes their tasks over, everywhere'),
      revokeIssued: z.boolean().default(false).describe('Revoke the tokens that they made for others'),
      ...confirmationFields,
    }),
    audited: ['successor', 'revokeIssued'],
    response: departureSchema,
  },
  'GET /admin-groups': {
    summary: 'List the groups whose people are site administrators',
    access: 'site_admin',
    response: z.array(z.object({ group: z.string() })),
  },
  'PUT /admin-groups': {
    summary: "Make a group's people site administrators, or no longer",
    access: 'site_admin',
    body: z.object({ group: providerText, siteAdmin: z.boolean() }),
    audited: ['group', 'siteAdmin'],
  },
  'GET /projects/:project/groups': {
    summary: 'List the groups that have a role in a project',
    access: 'viewer',
    response: z.array(groupRoleSchema),
  },
  // A group's name may be a path, which some proxies do not let through in an address.
  'PUT /projects/:project/groups': {
    summary: "Set a group's role; null takes it away",
    access: 'admin',
    body: z.object({ group: providerText, role: z.enum(ROLES).nullable() }),
    audited: ['group', 'role'],
  },
  'GET /projects/:project/service-accounts': {
    summary: "List a project's service accounts, with their tokens",
    access: 'admin',
    response: z.array(serviceAccountSchema),
  },
  'POST /projects/:project/service-accounts': {
    summary: 'Add a service account',
    access: 'admin',
    body: z.object({ name: userNameSchema, role: z.enum(SERVICE_ROLES) }),
    audited: ['name', 'role'],
    response: serviceAccountSchema,
  },
  'DELETE /projects/:project/service-accounts/:service': {
    summary: 'Remove a service account, and revoke its tokens',
    access: 'admin',
  },
  'POST /projects/:project/service-accounts/:service/tokens': {
    summary: 'Create a token for a service account',
    access: 'admin',
    body: z.object(newTokenFields),
    audited: ['name'],
    response: issuedTokenSchema,
  },
  'DELETE /projects/:project/service-accounts/:service/tokens/:tokenId': {
    summary: "Revoke a service account's token",
    access: 'admin',
  },
} satisfies RouteTable;
