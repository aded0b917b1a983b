import { type Area, withParams } from '../entry';

export const backfills = {
  backfill_over: { en: 'The backfill is over.', zh: '补数已结束。' },
  backfill_already_paused: { en: 'The backfill is paused already.', zh: '补数已处于暂停状态。' },
  backfill_not_paused: { en: 'The backfill is not paused.', zh: '补数未暂停。' },
  backfill_no_failures: { en: 'None of its instances has failed.', zh: '没有失败的实例。' },
  backfill_rerun_never: {
    en: 'Its failed instances have the rerun mode never.',
    zh: '失败的实例均不可重跑。',
  },
  backfill_needs_operator: withParams(
    (p: { project: string }) => `This backfill reaches into ${p.project}, where you are not an operator.`,
    (p) => `此补数涉及项目 ${p.project}，而你在其中没有运维角色。`,
  ),
  no_published_task: withParams(
    (p: { name: string }) => `There is no published task "${p.name}".`,
    (p) => `没有已发布的任务“${p.name}”。`,
  ),
  not_downstream_of: withParams(
    (p: { task: string; root: string }) => `"${p.task}" is not an online task downstream of ${p.root}.`,
    (p) => `“${p.task}”不是 ${p.root} 下游的在线任务。`,
  ),
  backfill_task_barred: withParams(
    (p: { task: string; project: string }) =>
      `This takes in ${p.task}, and you are not an operator of ${p.project}.`,
    (p) => `其中包含 ${p.task}，而你在 ${p.project} 中没有运维角色。`,
  ),
  backfill_too_large: withParams(
    (p: { most: number }) => `A backfill has at most ${p.most} instances. Split the range.`,
    (p) => `一次补数最多 ${p.most} 个实例，请拆分范围。`,
  ),
  backfill_needs_schedule: withParams(
    (p: { task: string }) => `${p.task} has no schedule, and so no slots. Run it for a chosen time instead.`,
    (p) => `${p.task} 没有调度配置，因此没有计划时间。请改为指定时间运行。`,
  ),
  no_such_backfill: withParams(
    (p: { id: number }) => `There is no backfill ${p.id} in this project.`,
    (p) => `本项目中没有补数任务 ${p.id}。`,
  ),
  backfill_range_reversed: withParams(
    (p: { from: string; to: string }) => `The range from ${p.from} to ${p.to} ends before it starts.`,
    (p) => `范围 ${p.from} 至 ${p.to} 的结束早于开始。`,
  ),
  backfill_needs_oldest_first: withParams(
    (p: { task: string }) => `${p.task} depends on its previous instance, so it cannot be run newest first.`,
    (p) => `${p.task} 设置了自依赖，不能从新到旧运行。`,
  ),
  backfill_all_succeeded: {
    en: 'The backfill is empty: every slot in the range has a success.',
    zh: '补数为空：范围内的每个计划时间都已成功。',
  },
  backfill_without_slots: withParams(
    (p: { task: string }) => `The backfill is empty: ${p.task} has no slot in the range.`,
    (p) => `补数为空：${p.task} 在此范围内没有计划时间。`,
  ),
} satisfies Area;
