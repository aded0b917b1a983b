import { counted } from '../../counted';
import { type Area, withParams } from '../entry';

export const cliBackfills = {
  ask_start_backfill: { en: 'Start this backfill?', zh: '是否开始补数？' },
  backfill_started: withParams(
    (p: { id: number; count: number }) => `Started backfill ${p.id}, of ${counted(p.count, 'instance')}.`,
    (p) => `已开始补数任务 ${p.id}，共 ${p.count} 个实例。`,
  ),
  would_touch: withParams(
    (p: { count: number }) => `It would touch ${counted(p.count, 'instance')}. Nothing was changed.`,
    (p) => `将影响 ${p.count} 个实例。未做任何更改。`,
  ),
  left_out_succeeded: withParams(
    (p: { count: number }) => `Left out, as succeeded: ${counted(p.count, 'slot')}.`,
    (p) => `已成功，因此略过：${p.count} 个计划时间。`,
  ),
  range_empty: { en: 'The range is empty: there is no slot to run.', zh: '范围为空：没有可运行的计划时间。' },
  backfill_size: withParams(
    (p: { instances: number; days: number; future: number }) =>
      `${counted(p.instances, 'instance')} on ${counted(p.days, 'day')}${p.future > 0 ? `, ${p.future} of them in the future` : ''}.`,
    (p) => `${p.days} 天共 ${p.instances} 个实例${p.future > 0 ? `，其中 ${p.future} 个在未来` : ''}。`,
  ),
  slots_without_success: withParams(
    (p: { count: number; project: string; task: string; first: string }) =>
      `${counted(p.count, 'slot')} of ${p.project}/${p.task} with no success, from ${p.first}`,
    (p) => `${p.project}/${p.task} 自 ${p.first} 起有 ${p.count} 个计划时间尚未成功`,
  ),
  upstream_awaited: withParams(
    (p: { slots: string }) => `Waited for: ${p.slots}. --ignore-upstreams runs without them.`,
    (p) => `将等待：${p.slots}。加 --ignore-upstreams 可不等待。`,
  ),
  upstream_not_awaited: withParams(
    (p: { slots: string }) => `Not waited for: ${p.slots}.`,
    (p) => `不等待：${p.slots}。`,
  ),
  count_failed: withParams(
    (p: { count: number }) => `${p.count} failed`,
    (p) => `${p.count} 个失败`,
  ),
  count_skipped: withParams(
    (p: { count: number }) => `${p.count} skipped`,
    (p) => `${p.count} 个已跳过`,
  ),
  failures_barred: withParams(
    (p: { count: number }) =>
      `${counted(p.count, 'failed instance')} cannot be rerun: the rerun mode is never.`,
    (p) => `${p.count} 个失败的实例不可重跑：其重跑属性为 never。`,
  ),
  failures_outdated: withParams(
    (p: { count: number }) => `A newer version exists for ${counted(p.count, 'failed instance')}.`,
    (p) => `${p.count} 个失败的实例有较新版本。`,
  ),
  rerun_failures_hint: withParams(
    (p: { command: string }) => `To rerun the failures: ${p.command}`,
    (p) => `重跑失败的实例：${p.command}`,
  ),
} satisfies Area;
