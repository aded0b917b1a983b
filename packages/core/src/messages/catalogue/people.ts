import { type Area, withParams } from '../entry';

export const people = {
  no_identity_provider: { en: 'Single sign-on is not set up here.', zh: '尚未配置单点登录。' },
  provider_unreachable: {
    en: "The identity provider does not answer as it should. Try again later; the server's log says more.",
    zh: '身份提供方没有正常响应，请稍后重试；详情见服务器日志。',
  },
  provider_answer_refused: {
    en: "The identity provider's answer did not pass the checks, so you are not signed in. The server's log says why.",
    zh: '身份提供方的应答未通过校验，登录未完成。原因见服务器日志。',
  },
  provider_declined: withParams(
    (p: { cause: string }) => `The identity provider did not sign you in: ${p.cause}`,
    (p) => `身份提供方拒绝了登录：${p.cause}`,
  ),
  sign_in_not_begun: {
    en: 'This sign-in was not begun in this browser, took too long, or has been used. Try again.',
    zh: '这次登录不是在本浏览器发起的，或已超时、已被使用。请重试。',
  },
  sign_in_at_public_url: withParams(
    (p: { url: string }) => `Single sign-on works at ${p.url}. Open Daywheel there.`,
    (p) => `单点登录仅在 ${p.url} 可用，请从该地址打开 Daywheel。`,
  ),
  too_many_groups: {
    en: 'You are in too many groups for the identity provider to list. Ask its administrator to send only those assigned to Daywheel.',
    zh: '你所在的用户组过多，身份提供方未能列出。请其管理员改为只发送分配给 Daywheel 的用户组。',
  },
  no_group_has_role: withParams(
    (p: { subject: string }) =>
      `None of your groups has a role in Daywheel. Ask an administrator, who may need your subject: ${p.subject}`,
    (p) => `你所在的用户组在 Daywheel 中都没有角色。请联系管理员，并提供你的主体标识：${p.subject}`,
  ),
  name_is_another_user: withParams(
    (p: { name: string; subject: string }) =>
      `There is a user named ${p.name} already. If that is you, and you can sign in with a password, link it in Settings. Otherwise ask a site administrator to link a user to your subject: ${p.subject}`,
    (p) =>
      `已有名为 ${p.name} 的用户。如果是你本人且可以用密码登录，请在“设置”中关联；否则请站点管理员将用户关联到你的主体标识：${p.subject}`,
  ),
  subject_linked: withParams(
    (p: { user: string }) => `That account at the identity provider is linked to ${p.user} already.`,
    (p) => `身份提供方的这个账号已关联到 ${p.user}。`,
  ),
  user_is_disabled: withParams(
    (p: { user: string }) => `The user ${p.user} is disabled.`,
    (p) => `用户 ${p.user} 已被禁用。`,
  ),
  identity_unconfirmed: {
    en: 'The identity provider no longer confirms who you are. Sign in to the console again, and your tokens will work again too.',
    zh: '身份提供方已不再确认你的身份。请重新登录控制台，你的令牌也会随之恢复。',
  },
  passwords_off: {
    en: "Passwords are switched off. Use single sign-on, or run daywheel user recover on the server's machine.",
    zh: '密码登录已关闭。请使用单点登录，或在服务器所在的机器上运行 daywheel user recover。',
  },
  linked_user_has_no_password: withParams(
    (p: { user: string }) => `${p.user} signs in at the identity provider, and can have no password.`,
    (p) => `${p.user} 通过身份提供方登录，不能设置密码。`,
  ),
  passwords_off_needs_provider: {
    en: 'Passwords can be switched off only with single sign-on. Set DAYWHEEL_OIDC_ISSUER.',
    zh: '只有配置了单点登录才能关闭密码登录。请设置 DAYWHEEL_OIDC_ISSUER。',
  },
  needed_for_sign_on: { en: 'Single sign-on needs it.', zh: '单点登录需要此设置。' },
  setting_not_an_issuer: {
    en: "Give the provider's issuer: an https address with no query, or an http one on this machine.",
    zh: '请提供身份提供方的 issuer：不带查询参数的 https 地址，或本机的 http 地址。',
  },
  setting_not_a_trust_time: { en: 'Give a time from 1m to 1d.', zh: '请提供 1m 到 1d 之间的时长。' },
  recovery_opened: withParams(
    (p: { user: string; minutes: number }) =>
      `For ${p.minutes} minutes, the site administrator ${p.user} can sign in with a password.`,
    (p) => `${p.minutes} 分钟内，站点管理员 ${p.user} 可以用密码登录。`,
  ),
  recovery_failed: withParams(
    (p: { cause: string }) =>
      `Cannot reach the database (${p.cause}). Run this beside a running server, with its DATABASE_URL or its data directory.`,
    (p) =>
      `无法连接数据库（${p.cause}）。请在运行中的服务器所在的机器上执行，并使用其 DATABASE_URL 或数据目录。`,
  ),
  role_comes_from_group: withParams(
    (p: { user: string; groups: string[] }) =>
      `${p.user} has this role from the group ${p.groups.join(', ')}. Take them out of it at the identity provider, or take the role from the group.`,
    (p) =>
      `${p.user} 的这个角色来自用户组 ${p.groups.join('、')}。请在身份提供方将其移出该组，或撤销该组的角色。`,
  ),
  group_has_no_role: withParams(
    (p: { group: string }) => `The group ${p.group} has no such role.`,
    (p) => `用户组 ${p.group} 没有这个角色。`,
  ),
  group_role_removed: withParams(
    (p: { group: string }) => `The group ${p.group} no longer gives that role.`,
    (p) => `用户组 ${p.group} 已不再授予该角色。`,
  ),
  group_admin_warning: withParams(
    (p: { group: string }) =>
      `Everyone in ${p.group} can then manage users, and run any code with any project's secrets.`,
    (p) => `${p.group} 中的所有人都将可以管理用户，并使用任何项目的密钥运行任意代码。`,
  ),
  group_is_admin: withParams(
    (p: { group: string }) => `Everyone in ${p.group} is now a site administrator.`,
    (p) => `${p.group} 中的所有人现在都是站点管理员。`,
  ),
  role_kept_by_group: withParams(
    (p: { user: string; role: string; groups: string[] }) =>
      `${p.user} is still ${p.role}, by the group ${p.groups.join(', ')}.`,
    (p) => `${p.user} 仍通过用户组 ${p.groups.join('、')} 拥有 ${p.role} 角色。`,
  ),
  not_for_service_accounts: { en: 'A service account cannot do this.', zh: '服务账号不能执行此操作。' },
  service_role_limit: {
    en: 'A service account can be at most developer in its own project, and viewer in any other.',
    zh: '服务账号在所属项目中最高为 developer，在其他项目中只能是 viewer。',
  },
  service_stays_member: withParams(
    (p: { user: string }) => `${p.user} belongs to this project. Remove the service account instead.`,
    (p) => `${p.user} 属于本项目，请改为移除该服务账号。`,
  ),
  service_exists: withParams(
    (p: { name: string }) => `There is a service account named ${p.name} already.`,
    (p) => `已有名为 ${p.name} 的服务账号。`,
  ),
  no_such_service: withParams(
    (p: { name: string; project: string }) => `${p.project} has no service account named ${p.name}.`,
    (p) => `${p.project} 没有名为 ${p.name} 的服务账号。`,
  ),
  service_has_no_token: withParams(
    (p: { name: string; id: number }) => `${p.name} has no token ${p.id}.`,
    (p) => `${p.name} 没有编号为 ${p.id} 的令牌。`,
  ),
  service_removal: withParams(
    (p: { name: string }) => `Remove ${p.name}? Its tokens stop at once.`,
    (p) => `是否移除 ${p.name}？其令牌将立即失效。`,
  ),
  service_removed: withParams(
    (p: { name: string }) => `Removed ${p.name}, and revoked its tokens.`,
    (p) => `已移除 ${p.name}，并吊销其令牌。`,
  ),
  successor_is_leaver: { en: 'Hand the tasks over to another user.', zh: '请将任务移交给其他用户。' },
  owner_has_left: withParams(
    (p: { owner: string; successor: string }) =>
      `${p.owner} is disabled, so the tasks that name them as owner belong to ${p.successor}. Write owner: ${p.successor} in their place.`,
    (p) =>
      `${p.owner} 已被禁用，责任人仍写作其名字的任务归 ${p.successor} 所有。请改写为 owner: ${p.successor}。`,
  ),
  leaver_owns: withParams(
    (p: { user: string }) => `${p.user} owns these tasks. --hand-over-to gives them to another user:`,
    (p) => `${p.user} 是以下任务的责任人，可用 --hand-over-to 移交给其他用户：`,
  ),
  leaver_hands_over: withParams(
    (p: { user: string; successor: string }) => `These tasks go from ${p.user} to ${p.successor}:`,
    (p) => `以下任务由 ${p.user} 移交给 ${p.successor}：`,
  ),
  leaver_authored: withParams(
    (p: { user: string }) =>
      `These tasks may read another project's values only while ${p.user}, or a successor, has a role there:`,
    (p) => `以下任务只有在 ${p.user} 或其接手人拥有对方项目的角色时，才能读取该项目的值：`,
  ),
  successor_lacks_roles: withParams(
    (p: { successor: string; projects: string[] }) =>
      `${p.successor} has no role in ${p.projects.join(', ')}. A hand-over gives none.`,
    (p) => `${p.successor} 在 ${p.projects.join('、')} 中没有角色，移交不会授予角色。`,
  ),
  leaver_tokens: { en: 'These tokens stop:', zh: '以下令牌将停用：' },
  leaver_issued: {
    en: 'They made these tokens for others, and may know them. They go on working, unless you give --revoke-issued:',
    zh: '以下令牌由其为其他账号创建，其可能知晓。除非指定 --revoke-issued，否则仍然有效：',
  },
  leaver_issued_revoked: {
    en: 'These tokens, which they made for others, are revoked:',
    zh: '以下由其为其他账号创建的令牌将被吊销：',
  },
  ask_unlink: withParams(
    (p: { user: string }) =>
      `Unlink ${p.user}? If they have signed in at the provider, their sessions and tokens end.`,
    (p) => `是否解除 ${p.user} 的关联？如果其曾通过身份提供方登录，其会话和令牌都将失效。`,
  ),
  ask_disable: withParams(
    (p: { user: string }) => `Disable ${p.user}?`,
    (p) => `是否禁用 ${p.user}？`,
  ),
} satisfies Area;
