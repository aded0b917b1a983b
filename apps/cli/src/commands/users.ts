import type { User } from '@daywheel/core/api/accounts';
import type { Command } from 'commander';
import { changingCommand, clientCommand, type ClientFlags, commandGroup } from '../client/command';
import { connect } from '../client/connect';
import { print, printJson, printList } from '../client/print';
import { readSecret } from '../client/read-secret';
import { help } from '../help';
import { t } from '../language';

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
  [
    'disable',
    help('keep a user from signing in, and stop their tokens', '禁止用户登录，并停用其令牌'),
    { disabled: true },
  ],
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
