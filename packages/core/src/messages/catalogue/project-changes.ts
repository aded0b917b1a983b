import { counted } from '../../counted';
import { type Area, withParams } from '../entry';

interface Count {
  count: number;
}

export const projectChanges = {
  cause_archive: { en: 'A project was archived', zh: '项目归档' },
  cause_project_deleted: { en: "Its upstream's project was deleted", zh: '上游所在的项目已删除' },
  project_restored: { en: 'The project was restored.', zh: '项目已恢复。' },
  with_project: withParams(
    (p: { name: string }) => `With the project ${p.name}.`,
    (p) => `随项目 ${p.name} 一起。`,
  ),
  project_is_archived: withParams(
    (p: { name: string; env: string }) =>
      `The project ${p.name} is archived, and takes no pushes or runs. Its admin can restore it, in its settings or with "daywheel project restore ${p.name}${p.env}".`,
    (p) =>
      `项目 ${p.name} 已归档，不接受推送和运行。项目管理员可在设置中或用“daywheel project restore ${p.name}${p.env}”恢复它。`,
  ),
  project_is_gone: { en: 'The project has been deleted.', zh: '项目已被删除。' },
  name_one_project: {
    en: 'Name the project, either after the command or with --project.',
    zh: '请指定一个项目：写在命令后面，或使用 --project。',
  },
  project_not_archived: withParams(
    (p: { name: string }) => `The project ${p.name} is not archived.`,
    (p) => `项目 ${p.name} 未归档。`,
  ),
  project_half_deleted: withParams(
    (p: { name: string }) =>
      `A part of ${p.name} has been deleted, so it cannot be restored. Delete it again.`,
    (p) => `项目 ${p.name} 已被部分删除，无法恢复。请再次删除。`,
  ),

  archive_takes_offline: withParams(
    (p: Count & { instances: number }) =>
      `It takes ${counted(p.count, 'task')} offline, and skips ${counted(p.instances, 'scheduled instance')}.`,
    (p) => `下线 ${p.count} 个任务，跳过 ${p.instances} 个周期实例。`,
  ),
  archive_cancels_backfills: withParams(
    (p: Count) => `It cancels ${counted(p.count, 'backfill')}.`,
    (p) => `取消 ${p.count} 个补数。`,
  ),
  archive_cancels_runs: withParams(
    (p: Count) => `It cancels ${counted(p.count, 'manual run')}.`,
    (p) => `取消 ${p.count} 次手动运行。`,
  ),
  archive_lets_finish: withParams(
    (p: Count) => `It lets ${counted(p.count, 'running instance')} finish, with no further attempt.`,
    (p) => `${p.count} 个运行中的实例会执行完，但不再重试。`,
  ),
  archive_fails_waiting: withParams(
    (p: Count) =>
      `It fails ${counted(p.count, 'instance')} of other projects that would wait in vain, so that those projects are alerted.`,
    (p) => `其他项目中有 ${p.count} 个实例将永远等不到上游，它们会被置为失败，以便那些项目收到告警。`,
  ),
  archive_keeps: {
    en: 'Its history, secrets and members stay. It takes no pushes or runs until it is restored.',
    zh: '历史记录、密钥和成员都会保留。恢复之前不接受推送和运行。',
  },
  archive_has_dependents: withParams(
    (p: { tasks: string }) =>
      `Tasks of other projects depend on it: ${p.tasks}. Have those dependencies removed, or take the downstream offline too (--downstream).`,
    (p) => `其他项目的任务依赖它：${p.tasks}。请先去掉这些依赖，或将下游一并下线（--downstream）。`,
  ),
  archive_needs_operator: {
    en: 'Taking the downstream offline needs the operator role in each of its projects. Ask their members, or a site administrator.',
    zh: '将下游下线需要在其所在的每个项目中具有运维角色。请联系那些项目的成员或站点管理员。',
  },
  archive_has_backfill: withParams(
    (p: { id: number }) =>
      `Backfill ${p.id} also runs tasks of a project in which you are not an operator. Wait for it, or have it cancelled.`,
    (p) => `补数 ${p.id} 还包含其他项目的任务，而你在那里没有运维角色。请等待其结束，或请人取消。`,
  ),
  archive_has_run: {
    en: 'A manual run also runs tasks of a project in which you are not an operator. Wait for it, or have it cancelled.',
    zh: '有一次手动运行还包含其他项目的任务，而你在那里没有运维角色。请等待其结束，或请人取消。',
  },

  restore_opens: { en: 'It takes pushes and runs again.', zh: '重新接受推送和运行。' },
  restore_brings_back: withParams(
    (p: Count & { paused: number }) =>
      `It brings ${counted(p.count, 'task')} back online${p.paused > 0 ? `, ${p.paused} of them paused as before` : ''}. The slots that have passed are not run.`,
    (p) =>
      `${p.count} 个任务重新上线${p.paused > 0 ? `，其中 ${p.paused} 个仍保持暂停` : ''}。已错过的周期不会补跑。`,
  ),
  restore_keeps_offline: {
    en: 'Its tasks stay offline until they are published.',
    zh: '任务保持下线，直到再次发布。',
  },
  restore_needs_approval: {
    en: 'Its publishes need approval, so its tasks stay offline until they are published and approved.',
    zh: '它的发布需要审批，因此任务保持下线，直到再次发布并通过审批。',
  },
  restore_cannot_publish: withParams(
    (p: { cause: string }) =>
      `Its tasks cannot come back as they were. ${p.cause} Restore it with its tasks offline (--keep-offline), and then push.`,
    (p) => `任务无法按原样上线。${p.cause}请在恢复时让任务保持下线（--keep-offline），然后再推送。`,
  ),

  delete_removes: withParams(
    (p: { tasks: number; instances: number }) =>
      `It removes ${counted(p.tasks, 'task')} and ${counted(p.instances, 'instance')}, with their versions, files and logs.`,
    (p) => `删除 ${p.tasks} 个任务和 ${p.instances} 个实例，以及它们的版本、文件和日志。`,
  ),
  delete_removes_settings: withParams(
    (p: { credentials: number; channels: number; members: number }) =>
      `It removes the secrets and connections (${p.credentials}), alert channels (${p.channels}), members (${p.members}), service accounts, variables, calendars and pool reservations.`,
    (p) =>
      `删除密钥和数据连接（${p.credentials}）、告警渠道（${p.channels}）、成员（${p.members}），以及服务账号、变量、日历和资源组预留。`,
  ),
  delete_closes_pools: withParams(
    (p: { pools: string }) =>
      `The pools that were reserved for it alone stay closed to other projects: ${p.pools}.`,
    (p) => `仅为它预留的资源组仍不对其他项目开放：${p.pools}。`,
  ),
  delete_leaves_environments: {
    en: 'Its other environments stay as they are.',
    zh: '它的其他环境不受影响。',
  },
  delete_is_final: {
    en: 'This cannot be undone. Only its audit log stays, for site administrators.',
    zh: '此操作无法撤销。只有审计日志会保留，供站点管理员查看。',
  },
  delete_needs_archive: withParams(
    (p: { name: string }) => `Only an archived project can be deleted. Archive ${p.name} first.`,
    (p) => `只有已归档的项目才能删除。请先归档 ${p.name}。`,
  ),
  delete_needs_no_approval: {
    en: 'Its publishes need approval, and deleting it would remove that rule. First have approval switched off, which takes a second person.',
    zh: '它的发布需要审批，删除项目会连同这条规则一起删除。请先关闭审批（需要另一人同意）。',
  },
  delete_has_running: withParams(
    (p: Count) => `It still has ${counted(p.count, 'running instance')}. Wait for them, or kill them.`,
    (p) => `仍有 ${p.count} 个实例在运行。请等待其结束，或终止它们。`,
  ),

  project_rename_does: withParams(
    (p: { old: string; name: string; environments: string }) =>
      `${p.old} becomes ${p.name} in: ${p.environments}.`,
    (p) => `在以下环境中，${p.old} 将改名为 ${p.name}：${p.environments}。`,
  ),
  project_rename_keeps: withParams(
    (p: { old: string }) =>
      `Its tasks go on running. The name ${p.old} still works, in other projects' files, commands and addresses, until another project takes it.`,
    (p) => `任务照常运行。在其他项目占用之前，名称 ${p.old} 在其他项目的文件、命令和地址中仍然可用。`,
  ),
  project_rename_same: withParams(
    (p: { name: string }) => `It is called ${p.name} already.`,
    (p) => `它已经叫 ${p.name} 了。`,
  ),
  project_rename_needs_admin: {
    en: 'A project has one name in all of its environments, so renaming it needs the admin role in each.',
    zh: '项目在所有环境中使用同一个名称，因此改名需要在每个环境中都是管理员。',
  },
  project_rename_old_name: withParams(
    (p: { name: string }) =>
      `${p.name} is an old name of another project, and still leads there. Only a site administrator can give it to this one.`,
    (p) => `${p.name} 是另一个项目的旧名称，目前仍指向该项目。只有站点管理员可以把它给本项目。`,
  ),
  project_needs_new_name: withParams(
    (p: { old: string; name: string }) =>
      `${p.old} is an old name of the project ${p.name}. If you mean that one, name it so.`,
    (p) => `${p.old} 是项目 ${p.name} 的旧名称。如果指的是它，请使用它现在的名称。`,
  ),
  project_was_renamed: withParams(
    (p: { old: string; name: string }) =>
      `The project ${p.old} has been renamed to ${p.name}. The old name still works.`,
    (p) => `项目 ${p.old} 已改名为 ${p.name}。旧名称仍然可用。`,
  ),

  archived_project: withParams(
    (p: { name: string }) => `${p.name} (archived)`,
    (p) => `${p.name}（已归档）`,
  ),
  dependents_heading: { en: 'Tasks of other projects that depend on it', zh: '依赖它的其他项目的任务' },
  fate_blocks: { en: 'needs it', zh: '依赖它' },
  fate_goes_offline: { en: 'goes offline too', zh: '一并下线' },
  fate_lets_go: { en: 'goes on without it', zh: '不再依赖它，照常运行' },
  fate_requires: { en: 'its require> will fail', zh: '它的 require> 将会失败' },
  fate_stays: { en: 'goes on as before', zh: '不受影响' },
  ask_project_archive: withParams(
    (p: { name: string }) => `Archive ${p.name}?`,
    (p) => `归档 ${p.name}？`,
  ),
  ask_project_restore: withParams(
    (p: { name: string }) => `Restore ${p.name}?`,
    (p) => `恢复 ${p.name}？`,
  ),
  ask_project_delete: withParams(
    (p: { name: string }) => `Delete ${p.name} for good?`,
    (p) => `永久删除 ${p.name}？`,
  ),
  ask_project_rename: withParams(
    (p: { name: string }) => `Rename ${p.name}?`,
    (p) => `为 ${p.name} 改名？`,
  ),
  done_project_archive: { en: 'Archived.', zh: '已归档。' },
  done_project_restore: { en: 'Restored.', zh: '已恢复。' },
  done_project_delete: { en: 'Deleted.', zh: '已删除。' },
  done_project_rename: { en: 'Renamed.', zh: '已改名。' },
} satisfies Area;
