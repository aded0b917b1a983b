import { type Area, withParams } from '../entry';

interface Slot {
  task: string;
  planTime: string;
}

export const signals = {
  task_type_external: { en: 'External', zh: '外部任务' },
  task_type_external_hint: {
    en: 'Completed by a signal from another system',
    zh: '由其他系统发来的信号完成',
  },
  external_not_true: {
    en: 'Write external: true, or leave it out.',
    zh: '请写 external: true，或删去此项。',
  },
  external_needs_schedule: {
    en: 'An external task needs a schedule, which says how often a signal is expected.',
    zh: '外部任务需要调度周期，用来说明多久应收到一次信号。',
  },
  not_for_external: withParams(
    (p: { setting: string }) =>
      `An external task takes no ${p.setting}. Put it on a task that depends on this one.`,
    (p) => `外部任务不能设置 ${p.setting}。请把它写在依赖此任务的任务上。`,
  ),
  external_not_run: {
    en: 'An external task has nothing to run. Send it a signal.',
    zh: '外部任务没有可运行的内容，请向它发送信号。',
  },
  not_external: withParams(
    (p: { task: string }) =>
      `${p.task} is not published as an external task for that time, so it takes no signal.`,
    (p) => `${p.task} 在该时间不是已发布的外部任务，不能接收信号。`,
  ),
  no_slot_for_signal: withParams(
    (p: { task: string; time: string; last?: string }) =>
      `${p.task} has no slot whose period holds ${p.time}.${p.last ? ` The last before that is ${p.last}.` : ''}`,
    (p) => `${p.task} 没有包含 ${p.time} 的调度周期。${p.last ? `此前最近的计划时间是 ${p.last}。` : ''}`,
  ),
  signal_too_early: withParams(
    (p: { days: number }) => `A signal may come at most ${p.days} days before its plan time.`,
    (p) => `信号最多只能比计划时间提前 ${p.days} 天。`,
  ),
  signal_after_success: withParams(
    (p: Slot & { id: number }) =>
      `${p.task} has already succeeded for ${p.planTime}, and this signal says something else. To replace the result, rerun instance ${p.id} with its downstream, and signal again.`,
    (p) =>
      `${p.task} 在 ${p.planTime} 已经成功，而此信号的内容不同。如需替换结果，请重跑实例 ${p.id} 及其下游，然后重新发送信号。`,
  ),

  signal_taken: withParams(
    (p: Slot) => `${p.task} took the signal for ${p.planTime}.`,
    (p) => `${p.task} 已接收 ${p.planTime} 的信号。`,
  ),
  signal_repeated: withParams(
    (p: Slot) => `${p.task} already has this signal for ${p.planTime}.`,
    (p) => `${p.task} 已收到过 ${p.planTime} 的这个信号。`,
  ),
  signal_kept: withParams(
    (p: Slot) => `The signal is kept until ${p.task} is ready for ${p.planTime}.`,
    (p) => `信号已保存，${p.task} 在 ${p.planTime} 的实例就绪后生效。`,
  ),
  signal_ended: withParams(
    (p: Slot) => `${p.task} has already ended for ${p.planTime}. The signal is kept for a rerun.`,
    (p) => `${p.task} 在 ${p.planTime} 的实例已经结束。信号已保存，重跑时生效。`,
  ),
  signal_unscheduled: withParams(
    (p: Slot) => `${p.task} has no scheduled instance for ${p.planTime}. The signal is kept for a backfill.`,
    (p) => `${p.task} 在 ${p.planTime} 没有周期实例。信号已保存，补数据时生效。`,
  ),

  revived_heading: { en: 'Had given up waiting, and run again', zh: '曾等待超时，现已重跑' },
  awaited_signal: { en: 'a signal', zh: '信号' },
  finding_signal: { en: 'is waiting for a signal from outside', zh: '正在等待外部信号' },
  forecast_signal: { en: 'waits for a signal', zh: '正在等待信号' },
  cause_signal: { en: 'A signal came', zh: '收到信号' },
  reason_signal: { en: 'Signalled as failed', zh: '信号报告失败' },
  ended_signal: { en: 'was signalled as failed', zh: '已由信号报告为失败' },
} satisfies Area;
