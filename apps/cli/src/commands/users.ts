import type { User } from '@daywheel/core/api/accounts';
import type { Command } from 'commander';
import { changingCommand, clientCommand, type ClientFlags, commandGroup } from '../client/command';
import { connect } from '../client/connect';
import { print, printJson, printList } from '../client/print';
import { readSecret } from '../client/read-secret';
import { t } from '../language';

interface PasswordFlags extends ClientFlags {
  passwordStdin?: boolean;
}

const PASSWORD_STDIN = [
  '--password-stdin',
  'read the password from standard input (default: a random one)',
] as const;

const CHANGES = [
  ['disable', 'keep a user from signing in, and stop their tokens', { disabled: true }],
  ['enable', 'let a disabled user in again', { disabled: false }],
  ['promote', 'make a user a site administrator', { siteAdmin: true }],
  ['demote', 'make a site administrator an ordinary user', { siteAdmin: false }],
] as const;

export function registerUsers(program: Command): void {
  const group = commandGroup(program, 'user', 'manage users');
  clientCommand(group, 'list', 'list users').action(async (flags: ClientFlags) =>
    printUsers(await connect(flags).call('GET /users'), flags),
  );
  changingCommand(group, 'add <name>', 'add a user')
    .option(...PASSWORD_STDIN)
    .option('--site-admin', 'let them manage users, and run any code in any project')
    .action(addUser);
  changingCommand(group, 'reset-password <name>', 'give a user a new password, and sign them out')
    .option(...PASSWORD_STDIN)
    .action(resetPassword);
  for (const [name, description, body] of CHANGES) {
    changingCommand(group, `${name} <name>`, description).action(async (user: string, flags: ClientFlags) => {
      const changed = await connect(flags).call('PATCH /users/:user', { params: { user }, body });
      printUsers([changed], flags);
    });
  }
}

function printUsers(users: User[], flags: ClientFlags): void {
  printList(
    users,
    {
      user: (user) => user.name,
      'site admin': (user) => (user.siteAdmin ? 'yes' : 'no'),
      state: (user) => (user.disabled ? 'disabled' : 'enabled'),
      added: (user) => user.createdAt,
    },
    flags,
  );
}

async function addUser(name: string, flags: PasswordFlags & { siteAdmin?: boolean }): Promise<void> {
  const body = { name, siteAdmin: flags.siteAdmin, password: await chosenPassword(flags) };
  const user = await connect(flags).call('POST /users', { body });
  if (flags.json) return printJson([user]);
  print(t('user_added', { user: user.name }) + showPassword(user.password));
}

async function resetPassword(user: string, flags: PasswordFlags): Promise<void> {
  const body = { password: await chosenPassword(flags) };
  const { password } = await connect(flags).call('PUT /users/:user/password', { params: { user }, body });
  if (flags.json) return printJson([{ name: user, password }]);
  print(t('password_reset', { user }) + showPassword(password));
}

async function chosenPassword({ passwordStdin }: PasswordFlags): Promise<string | undefined> {
  return passwordStdin ? readSecret(t('password_prompt')) : undefined;
}

function showPassword(password: string | null): string {
  return password === null ? '' : `\n${t('password_shown_once', { password })}`;
}
