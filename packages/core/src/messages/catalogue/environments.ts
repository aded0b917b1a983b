import { counted } from '../../counted';
import { type Area, withParams } from '../entry';

export const environments = {
  environment_name_invalid: withParams(
    (p: { name: string }) =>
      `"${p.name}" cannot name an environment. Use up to 32 lower-case letters, digits, "-" and "_", starting with a letter.`,
    (p) => `“${p.name}” 不能用作环境名。请使用至多 32 个小写字母、数字、“-” 和 “_”，并以字母开头。`,
  ),
  project_not_in_environment: withParams(
    (p: { name: string; environment: string }) =>
      `There is no project named "${p.name}" in the environment ${p.environment}.`,
    (p) => `环境 ${p.environment} 中没有名为 “${p.name}” 的项目。`,
  ),
  found_in_environments: withParams(
    (p: { environments: string[] }) =>
      `It is in ${p.environments.join(', ')}. Choose the environment with --env, or with ?env= in the API.`,
    (p) => `它位于 ${p.environments.join('、')}。请用 --env 选择环境，在 API 中则用 ?env=。`,
  ),
  no_such_environment: withParams(
    (p: { environment: string }) => `There is no environment named ${p.environment}.`,
    (p) => `没有名为 ${p.environment} 的环境。`,
  ),
  acting_in: withParams(
    (p: { environment: string }) => `Environment: ${p.environment}`,
    (p) => `环境：${p.environment}`,
  ),
  creates_environment: withParams(
    (p: { environment: string }) => `This creates a NEW ENVIRONMENT, ${p.environment}.`,
    (p) => `此操作将创建一个新环境：${p.environment}。`,
  ),
  creates_project_in: withParams(
    (p: { name: string; environment: string; timezone: string }) =>
      `The project ${p.name} is new in ${p.environment}. Its zone is ${p.timezone}, and it starts with no connections, secrets or variables.`,
    (p) =>
      `项目 ${p.name} 首次出现在 ${p.environment} 中，时区为 ${p.timezone}，起初没有任何连接、密钥和变量。`,
  ),
  creating_needs_admin: {
    en: 'Only a site administrator may create a project. An admin of a project in prod may add it to another environment.',
    zh: '只有站点管理员可以创建项目。项目在 prod 中的管理员可以把它加入其他环境。',
  },
  limited_project_needs_site_admin: withParams(
    (p: { name: string }) =>
      `The project ${p.name} has a limit on attempts at once, so only a site administrator may add or delete its other environments.`,
    (p) => `项目 ${p.name} 设有并发上限，因此只有站点管理员可以添加或删除它的其他环境。`,
  ),
  too_many_environments: withParams(
    (p: { name: string; count: number }) =>
      `The project ${p.name} is in ${p.count} environments already. Delete it from one, or ask a site administrator to add another.`,
    (p) => `项目 ${p.name} 已位于 ${p.count} 个环境中。请先从某个环境删除它，或请站点管理员添加。`,
  ),
  no_limit_in: withParams(
    (p: { environments: string[] }) => `No limit in ${p.environments.join(', ')}`,
    (p) => `在 ${p.environments.join('、')} 中没有上限`,
  ),
  limit_is_per_environment: {
    en: 'Each environment has a limit of its own, which is set with --env.',
    zh: '每个环境各有上限，可用 --env 分别设置。',
  },
  schedules_stay_on_in_prod: {
    en: 'Schedules are always on in prod. Pause the tasks instead.',
    zh: 'prod 中的周期调度始终开启。请改为暂停任务。',
  },
  schedules_off_note: withParams(
    (p: { project: string; environment: string }) =>
      `Schedules are off in ${p.environment}, so they make no instances. Runs and backfills work. To switch them on: daywheel project schedules on --project ${p.project} --env ${p.environment}`,
    (p) =>
      `${p.environment} 中的周期调度已关闭，不会生成周期实例；手动运行和补数不受影响。如需开启：daywheel project schedules on --project ${p.project} --env ${p.environment}`,
  ),
  schedules_off_for_task: withParams(
    (p: { environment: string }) => `Schedules are off in ${p.environment}, so no run is planned.`,
    (p) => `${p.environment} 中的周期调度已关闭，因此没有计划中的运行。`,
  ),
  schedules_off: { en: 'schedules are off', zh: '周期调度已关闭' },
  finding_schedules_off: withParams(
    (p: { backfill: number | null }) =>
      `is missing, as its project's schedules are off in this environment${p.backfill ? `; backfill ${p.backfill} is filling it` : ''}`,
    (p) =>
      `缺失，因为其项目在此环境中的周期调度已关闭${p.backfill ? `；补数任务 ${p.backfill} 正在补齐` : ''}`,
  ),
  schedules_start: withParams(
    (p: { tasks: number; added: number }) =>
      `Starts the schedules of ${counted(p.tasks, 'task')}, with ${counted(p.added, 'new instance')}. Slots that have passed are left out, and so are today's that would wait for them.`,
    (p) =>
      `开启 ${p.tasks} 个任务的周期调度，新增 ${p.added} 个实例。已过去的周期不会补跑，今天需要等待这些周期的实例也不会生成。`,
  ),
  schedules_stop: withParams(
    (p: { tasks: number; removed: number }) =>
      `Stops the schedules of ${counted(p.tasks, 'task')}, and removes ${counted(p.removed, 'instance')} not yet due. Those that are due go on.`,
    (p) => `关闭 ${p.tasks} 个任务的周期调度，并删除 ${p.removed} 个尚未到期的实例。已到期的实例继续执行。`,
  ),
  ask_schedules_on: { en: 'Switch the schedules on?', zh: '开启周期调度？' },
  ask_schedules_off: { en: 'Switch the schedules off?', zh: '关闭周期调度？' },
  schedules_are_on: withParams(
    (p: { project: string; environment: string }) =>
      `The schedules of ${p.project} are on in ${p.environment}.`,
    (p) => `${p.project} 在 ${p.environment} 中的周期调度已开启。`,
  ),
  schedules_are_off: withParams(
    (p: { project: string; environment: string }) =>
      `The schedules of ${p.project} are off in ${p.environment}.`,
    (p) => `${p.project} 在 ${p.environment} 中的周期调度已关闭。`,
  ),
} satisfies Area;
