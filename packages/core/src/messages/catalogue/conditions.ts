import { type Area, withParams } from '../entry';

export const conditions = {
  reason_condition: { en: 'Condition', zh: '条件不满足' },
  ended_condition: { en: 'was skipped by a condition', zh: '因条件不满足而跳过' },
  when_not_expression: withParams(
    (p: { cause: string }) => `This is not a JavaScript expression: ${p.cause}.`,
    (p) => `这不是 JavaScript 表达式：${p.cause}。`,
  ),
  when_example: {
    en: "Write it as up.extract.rows > 0 && region === 'eu'.",
    zh: "请写成 up.extract.rows > 0 && region === 'eu' 的形式。",
  },
  when_without_braces: {
    en: 'Name values and parameters without braces, as in up.extract.rows > 0.',
    zh: '传递值和参数请直接写名称，不加花括号，例如 up.extract.rows > 0。',
  },
  when_name_in_brackets: withParams(
    (p: { task: string }) => `In an expression, write up['${p.task}'].`,
    (p) => `在表达式中请写成 up['${p.task}']。`,
  ),
  when_not_boolean: withParams(
    (p: { result: string }) =>
      `when must give true or false, and gave "${p.result}". Compare it, as in rows > 0.`,
    (p) => `when 的结果必须是 true 或 false，实际得到“${p.result}”。请写成比较，例如 rows > 0。`,
  ),
  when_was_false: withParams(
    (p: { expression: string; values: string[] }) =>
      `Its condition was false: ${p.expression}${p.values.length > 0 ? ` (it read ${p.values.join(', ')})` : ''}`,
    (p) =>
      `其运行条件不成立：${p.expression}${p.values.length > 0 ? `（读取到 ${p.values.join('、')}）` : ''}`,
  ),
  probe_not_needed: {
    en: 'Its condition is false, so it needs no data.',
    zh: '其运行条件不成立，因此无需等待数据。',
  },
  probe_when_failed: {
    en: 'Its when could not be judged, so it did not wait for its data.',
    zh: '无法判断其 when，因此没有等待数据。',
  },
  upstream_ruled_out: withParams(
    (p: { upstream: string }) =>
      `Its upstream ${p.upstream} was skipped. To run all the same, depend on it with on: not_failed.`,
    (p) => `其上游 ${p.upstream} 已被跳过。如需照常运行，请在该依赖上设置 on: not_failed。`,
  ),
  upstream_did_not_fail: withParams(
    (p: { upstream: string }) => `It runs only if ${p.upstream} fails, and that did not.`,
    (p) => `它只在 ${p.upstream} 失败时运行，而该上游没有失败。`,
  ),
  on_differs: withParams(
    (p: { task: string }) => `Its dependencies on ${p.task} differ in on. Give them all the same.`,
    (p) => `对 ${p.task} 的多个依赖设置了不同的 on。请改为一致。`,
  ),
  follows_no_upstream: {
    en: 'schedule: upstream needs a task under depends_on.',
    zh: 'schedule: upstream 要求 depends_on 中至少有一个任务。',
  },
  follows_foreign_calendar: withParams(
    (p: { task: string }) =>
      `The schedule of ${p.task} uses a calendar of its own project, so it cannot be followed from another. Write a schedule here.`,
    (p) => `${p.task} 的调度使用了其所在项目的日历，无法从其他项目跟随。请在这里写明调度。`,
  ),
  follower_keeps_schedule: withParams(
    (p: { task: string }) =>
      `${p.task} cannot follow a calendar of another project, so it keeps its present schedule. Its project gets an alert.`,
    (p) => `${p.task} 无法跟随其他项目的日历，因此保持现有调度。其所在项目会收到告警。`,
  ),
  alert_follower_left_behind: withParams(
    (p: { task: string; upstream: string }) =>
      `${p.task} no longer follows the schedule of ${p.upstream}, which now uses a calendar of its own project. Give it a schedule`,
    (p) => `${p.task} 已不再跟随 ${p.upstream} 的调度，因为后者改用了其所在项目的日历。请为它写明调度`,
  ),
  runs_only_on_demand: {
    en: 'It has no schedule, so it runs only on demand: alone, or when an upstream is run with its downstream. To run it after their scheduled runs, add schedule: upstream.',
    zh: '它没有设置调度，因此只能手动运行：单独运行，或随上游带下游运行。如需在上游的周期实例之后运行，请加上 schedule: upstream。',
  },
  follows_schedule_of: withParams(
    (p: { task: string }) => `It takes the schedule of ${p.task}.`,
    (p) => `它跟随 ${p.task} 的调度。`,
  ),
  rejudged_heading: {
    en: 'Judged again by their conditions, and may run',
    zh: '将按其条件重新判断，并可能运行',
  },
} satisfies Area;
