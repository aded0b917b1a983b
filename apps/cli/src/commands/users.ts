import type { User } from '@daywheel/core/api/accounts';
import type { Command } from 'commander';
import { changingCommand, clientCommand, type ClientFlags, commandGroup } from '../client/command';
import { confirm } from '../client/confirm';
import { connect } from '../client/connect';
import { print, printJson, printList } from '../client/print';
import { readSecret } from '../client/read-secret';
import { help } from '../help';
import { t } from '../language';
import { withSettings } from '../setting';
import { settings } from '../settings';
import { registerDisable } from './disable-user';
import { registerGroups } from './groups';
import { registerServiceAccounts } from './service-accounts';

interface PasswordFlags extends ClientFlags {
  passwordStdin?: boolean;
}

const PASSWORD_STDIN = [
  '--password-stdin',
  help(
    'read the password from standard input (default: a random one)',
    '从标准输入读取密码（默认：随机生成）',
  ),
] as const;

const CHANGES = [
  ['enable', help('let a disabled user in again', '重新启用已禁用的用户'), { disabled: false }],
  ['promote', help('make a user a site administrator', '将用户设为站点管理员'), { siteAdmin: true }],
  [
    'demote',
    help('make a site administrator an ordinary user', '将站点管理员改为普通用户'),
    { siteAdmin: false },
  ],
] as const;

export function registerUsers(program: Command): void {
  const group = commandGroup(program, 'user', help('manage users', '管理用户'));
  clientCommand(group, 'list', help('list users', '列出用户')).action(async (flags: ClientFlags) =>
    printUsers(await connect(flags).call('GET /users'), flags),
  );
  changingCommand(group, 'add <name>', help('add a user', '添加用户'))
    .option(...PASSWORD_STDIN)
    .option(
      '--site-admin',
      help(
        'let them manage users, and run any code in any project',
        '允许其管理用户，并在任何项目中运行任何代码',
      ),
    )
    .action(addUser);
  changingCommand(
    group,
    'reset-password <name>',
    help('give a user a new password, and sign them out', '为用户设置新密码，并使其退出登录'),
  )
    .option(...PASSWORD_STDIN)
    .action(resetPassword);
  withSettings(group.command('recover'), settings.dataDir)
    .description(
      help(
        "on the server's machine: give admin a password that works, even with passwords off",
        '在服务器所在的机器上：为 admin 设置可用的密码，即使密码登录已关闭',
      ),
    )
    .action(recover);
  changingCommand(
    group,
    'link <name> <subject>',
    help(
      'let this subject of the identity provider sign in as a user',
      '允许身份提供方的这个主体以该用户身份登录',
    ),
  ).action(link);
  changingCommand(group, 'unlink <name>', help('undo link', '撤销 link')).action(unlink);
  registerDisable(group);
  for (const [name, description, body] of CHANGES) {
    changingCommand(group, `${name} <name>`, description).action(async (user: string, flags: ClientFlags) => {
      const changed = await connect(flags).call('PATCH /users/:user', { params: { user }, body });
      printUsers([changed], flags);
    });
  }
  registerGroups(program);
  registerServiceAccounts(program);
}

function printUsers(users: User[], flags: ClientFlags): void {
  printList(
    users,
    {
      user: (user) => user.name,
      'site admin': (user) =>
        user.siteAdmin
          ? `yes${user.adminGroups.length > 0 ? ` (${user.adminGroups.join(', ')})` : ''}`
          : 'no',
      state: (user) => (user.disabled ? 'disabled' : 'enabled'),
      added: (user) => user.createdAt,
      ...(users.some(({ identity }) => identity) && {
        subject: ({ identity }: User) =>
          identity && identity.subject + (identity.isRefused ? ' (unconfirmed)' : ''),
      }),
      ...(users.some(({ successor }) => successor) && { successor: (user: User) => user.successor }),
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

async function recover(flags: object): Promise<void> {
  const { recoverAdmin } = await import('../processes/recover');
  const { user, minutes, password } = await recoverAdmin(flags);
  print(t('recovery_opened', { user, minutes }) + showPassword(password));
}

async function link(user: string, subject: string, flags: ClientFlags): Promise<void> {
  printUsers(
    [await connect(flags).call('PUT /users/:user/identity', { params: { user }, body: { subject } })],
    flags,
  );
}

async function unlink(user: string, flags: ClientFlags): Promise<void> {
  await confirm(t('ask_unlink', { user }), flags);
  printUsers([await connect(flags).call('DELETE /users/:user/identity', { params: { user } })], flags);
}

async function chosenPassword({ passwordStdin }: PasswordFlags): Promise<string | undefined> {
  return passwordStdin ? readSecret(t('password_prompt')) : undefined;
}

function showPassword(password: string | null): string {
  return password === null ? '' : `\n${t('password_shown_once', { password })}`;
}
