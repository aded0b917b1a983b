import { type Area, withParams } from '../entry';

export const accounts = {
  needs_site_admin: { en: 'This needs a site administrator.', zh: '需要站点管理员权限。' },
  needs_role: withParams(
    (p: { role: string; project: string }) => `This needs the ${p.role} role in project ${p.project}.`,
    (p) => `需要项目 ${p.project} 的 ${p.role} 角色。`,
  ),
  not_signed_in: { en: 'Sign in, or send an API token.', zh: '请登录，或提供 API 令牌。' },
  token_invalid: { en: 'The API token is wrong, expired or revoked.', zh: 'API 令牌有误、已过期或已吊销。' },
  session_ended: { en: 'Your session has ended. Sign in again.', zh: '登录已过期，请重新登录。' },
  already_member: withParams(
    (p: { user: string }) => `${p.user} is a member already. Change their role instead.`,
    (p) => `${p.user} 已是成员，请改为修改其角色。`,
  ),
  not_member: withParams(
    (p: { user: string; project: string }) => `${p.user} is not a member of ${p.project}.`,
    (p) => `${p.user} 不是 ${p.project} 的成员。`,
  ),
  too_many_passwords: withParams(
    (p: { minutes: number }) => `Too many wrong passwords. Try again in ${p.minutes} minutes.`,
    (p) => `密码错误次数过多，请 ${p.minutes} 分钟后再试。`,
  ),
  wrong_name_or_password: { en: 'The name or the password is wrong.', zh: '用户名或密码错误。' },
  wrong_current_password: { en: 'The current password is wrong.', zh: '当前密码错误。' },
  no_such_token: withParams(
    (p: { id: number }) => `You have no token ${p.id}.`,
    (p) => `你没有编号为 ${p.id} 的令牌。`,
  ),
  no_such_user: withParams(
    (p: { name: string }) => `There is no user named ${p.name}.`,
    (p) => `没有名为 ${p.name} 的用户。`,
  ),
  user_exists: withParams(
    (p: { name: string }) => `There is a user named ${p.name} already.`,
    (p) => `已有名为 ${p.name} 的用户。`,
  ),
  last_site_admin: withParams(
    (p: { name: string }) => `${p.name} is the last site administrator. Appoint another first.`,
    (p) => `${p.name} 是最后一位站点管理员，请先指定另一位。`,
  ),
  admin_password_short: withParams(
    (p: { least: number }) => `The administrator's password needs at least ${p.least} characters.`,
    (p) => `管理员密码至少需要 ${p.least} 个字符。`,
  ),
  password_short: withParams(
    (p: { least: number }) => `Use at least ${p.least} characters`,
    (p) => `至少需要 ${p.least} 个字符`,
  ),
  no_such_project: withParams(
    (p: { name: string }) => `There is no project named ${p.name}.`,
    (p) => `没有名为 ${p.name} 的项目。`,
  ),
  project_exists: withParams(
    (p: { name: string }) => `There is a project named ${p.name} already.`,
    (p) => `已有名为 ${p.name} 的项目。`,
  ),
} satisfies Area;
