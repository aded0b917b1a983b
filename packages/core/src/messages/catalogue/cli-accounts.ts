import { type Area, withParams } from '../entry';

export const cliAccounts = {
  role_runs_code: withParams(
    (p: { role: string; user: string; project: string }) =>
      `With the ${p.role} role, ${p.user} can run any code on the workers, with the secrets of ${p.project}.`,
    (p) => `拥有 ${p.role} 角色后，${p.user} 可以在执行节点上运行任意代码，并使用 ${p.project} 的密钥。`,
  ),
  ask_grant: { en: 'Grant it?', zh: '是否授予？' },
  role_granted: withParams(
    (p: { user: string; role: string; project: string }) => `${p.user} is now ${p.role} in ${p.project}.`,
    (p) => `${p.user} 在 ${p.project} 中的角色现为 ${p.role}。`,
  ),
  member_removed: withParams(
    (p: { user: string; project: string }) => `${p.user} is no longer a member of ${p.project}.`,
    (p) => `${p.user} 已不再是 ${p.project} 的成员。`,
  ),
  token_revoked: withParams(
    (p: { id: number }) => `Token ${p.id} is revoked.`,
    (p) => `令牌 ${p.id} 已吊销。`,
  ),
  user_added: withParams(
    (p: { user: string }) => `Added ${p.user}.`,
    (p) => `已添加 ${p.user}。`,
  ),
  password_reset: withParams(
    (p: { user: string }) => `${p.user} has a new password.`,
    (p) => `${p.user} 的密码已重置。`,
  ),
  password_shown_once: withParams(
    (p: { password: string }) => `Password, shown this once: ${p.password}`,
    (p) => `密码仅显示这一次：${p.password}`,
  ),
} satisfies Area;
