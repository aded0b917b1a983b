import { type Area, withParams } from '../entry';

export const schedule = {
  repeat_out_of_range: withParams(
    (p: { limit: number; unit: 'hours' | 'minutes' }) => `Repeat every 1 to ${p.limit} ${p.unit}.`,
    (p) => `重复间隔应为 1 到 ${p.limit} ${{ hours: '小时', minutes: '分钟' }[p.unit]}。`,
  ),
  cron_misplaced_mark: withParams(
    (p: { field: 'hour' | 'month'; advice: string }) => `The ? stands for the ${p.field} here: ${p.advice}.`,
    (p) => `这里的 ? 处在${{ hour: '小时', month: '月份' }[p.field]}的位置：${p.advice}。`,
  ),
  cron_step_too_long: withParams(
    (p: { step: number; unit: 'minutes' | 'hours' | 'days' | 'months' }) =>
      `A cron starts counting again each ${{ minutes: 'hour', hours: 'day', days: 'month', months: 'year' }[p.unit]}, so it cannot fire every ${p.step} ${p.unit}.`,
    (p) =>
      `cron 每${{ minutes: '小时', hours: '天', days: '月', months: '年' }[p.unit]}都会重新计数，因此无法每 ${p.step} ${{ minutes: '分钟', hours: '小时', days: '天', months: '个月' }[p.unit]}触发一次。`,
  ),
  choose_a_day: { en: 'Choose at least one day.', zh: '请至少选择一天。' },
  repeat_ends_before_from: withParams(
    (p: { from: string }) => `This is before from, ${p.from}. Both are times of one day.`,
    (p) => `早于 from（${p.from}）。两者应是同一天内的时间。`,
  ),
  working_day_rule: {
    en: 'This must be first, last, 1 to 31, or -1 to -31 to count from the end of the month.',
    zh: '必须是 first、last、1 到 31，或从月末倒数的 -1 到 -31。',
  },
  end_before_schedule_start: withParams(
    (p: { start: string }) => `This is before the start, ${p.start}.`,
    (p) => `早于开始日期 ${p.start}。`,
  ),
  working_day_needs_calendar: {
    en: 'This needs a calendar, to tell which days are working days.',
    zh: '需要指定日历，才能判断哪些天是工作日。',
  },
  working_day_chooses_day: {
    en: 'This chooses the day itself. Give the time with daily, or with a cron that has * for date and weekday.',
    zh: '此项已决定在哪一天运行。请用 daily 指定时间，或使用日期和星期都为 * 的 cron 表达式。',
  },
  cron_needs_day_match: {
    en: 'This restricts both the date and the weekday. Unix cron then fires when either fits, and Digdag only when both do. Add day_match: either, or day_match: both.',
    zh: '同时限定了日期和星期。此时 Unix cron 满足其一即触发，而 Digdag 须两者都满足。请添加 day_match: either 或 day_match: both。',
  },
  cron_never_fires: {
    en: 'This can never fire: no day fits its date, month and weekday.',
    zh: '永远不会触发：没有哪一天同时符合其日期、月份和星期。',
  },
  timezone_misplaced: {
    en: 'Put it beside schedule, or at the top of the file.',
    zh: '请把它与 schedule 并列，或写在文件顶部。',
  },
  cron_has_zone: { en: 'give the zone in the timezone setting', zh: '请在 timezone 配置项中指定时区' },
  cron_is_interval: {
    en: 'for a fixed interval, write every: { minutes: 5 } or every: { hours: 2 } in place of cron',
    zh: '如需固定间隔，请用 every: { minutes: 5 } 或 every: { hours: 2 } 代替 cron',
  },
  cron_is_on_demand: { en: 'a task that runs on demand has no schedule', zh: '手动触发的任务不需要调度配置' },
  cron_has_hash: {
    en: 'write a number in place of H, which only Jenkins chooses for you',
    zh: '请把 H 换成数字，只有 Jenkins 会自动为它取值',
  },
  cron_has_w: {
    en: 'W is not supported; for the first or last working day, use calendar and working_day',
    zh: '不支持 W；如需第一个或最后一个工作日，请使用 calendar 和 working_day',
  },
  cron_last_with_offset: {
    en: 'L cannot have an offset; to count working days from the end, use calendar and working_day',
    zh: 'L 不能带偏移；如需从月末倒数工作日，请使用 calendar 和 working_day',
  },
  cron_last_weekday: { en: 'write the last Friday of the month as friL', zh: '每月最后一个周五请写作 friL' },
  cron_quartz_last: {
    en: "write sat for Quartz's L, or friL for the last Friday of the month",
    zh: 'Quartz 的 L 请写作 sat，每月最后一个周五请写作 friL',
  },
  cron_from_aws: withParams(
    (p: { cron: string }) =>
      `this is AWS's form, with the year last; write "${p.cron}", and mind that AWS counts in UTC by default`,
    (p) => `这是 AWS 的写法，年份在最后；请写“${p.cron}”，并注意 AWS 默认使用 UTC`,
  ),
  end_time_before_start_time: { en: 'The end time is before the start time.', zh: '结束时间早于开始时间。' },
  cron_field_order: {
    en: 'the fields are minute, hour, date, month and weekday, and of six the first is the second',
    zh: '各字段依次为分、时、日、月、星期；有六个字段时，第一个是秒',
  },
  cron_weekday_numbers: withParams(
    (p: { quartz: string; unix: string }) =>
      `Schedulers count weekdays differently, so name them. Write "${p.quartz}" if this comes from Quartz, DolphinScheduler or xxl-job, and "${p.unix}" if from Spring or Unix cron.`,
    (p) =>
      `各调度系统对星期的编号不同，请改用名称。如果来自 Quartz、DolphinScheduler 或 xxl-job，请写“${p.quartz}”；如果来自 Spring 或 Unix cron，请写“${p.unix}”。`,
  ),
  cron_last_zero: withParams(
    (p: { cron: string }) =>
      `The last 0 could be Airflow's second, or Sunday. Write "${p.cron}" for the first, and "${p.cron} sun" for the other.`,
    (p) => `最后的 0 可能是 Airflow 的秒，也可能是周日。前者请写“${p.cron}”，后者请写“${p.cron} sun”。`,
  ),
  cron_use_every: withParams(
    (p: { step: number }) => `Write every: { minutes: ${p.step} } in place of cron.`,
    (p) => `请用 every: { minutes: ${p.step} } 代替 cron。`,
  ),
  cron_name_times: { en: 'Name the times or days that you mean.', zh: '请直接列出所需的时间或日期。' },
  cron_not_valid: withParams(
    (p: { expression: string; cause: string }) =>
      `"${p.expression}" is not a valid cron expression: ${p.cause}.`,
    (p) => `“${p.expression}”不是有效的 cron 表达式：${p.cause}。`,
  ),
  cron_field_count: {
    en: 'write minute, hour, date, month and weekday, like "0 7 * * mon-fri"',
    zh: '请依次写分、时、日、月、星期，例如“0 7 * * mon-fri”',
  },
  cron_several_seconds: {
    en: 'the first of six or seven fields is the second, and must be a single number',
    zh: '有六个或七个字段时，第一个是秒，且只能是单个数字',
  },
  cron_no_such_date: { en: 'that month never has that date', zh: '该月份没有这个日期' },
  cron_range_wraps: {
    en: 'a range cannot wrap around; split it in two, like 22-23,0-2',
    zh: '范围不能首尾回绕，请拆成两段，例如 22-23,0-2',
  },
  cron_year_range: withParams(
    (p: { firstYear: number; lastYear: number }) =>
      `the seventh field is the year, from ${p.firstYear} to ${p.lastYear}`,
    (p) => `第七个字段是年份，范围为 ${p.firstYear} 到 ${p.lastYear}`,
  ),
  not_weekday: withParams(
    (p: { text: string }) =>
      `"${p.text}" is not a weekday. Write Mon to Sun, or 0 to 7 with 0 and 7 for Sunday.`,
    (p) => `“${p.text}”不是有效的星期。请写 Mon 到 Sun，或 0 到 7（0 和 7 都表示周日）。`,
  ),
  not_minutes_and_seconds: withParams(
    (p: { text: string }) =>
      `"${p.text}" is not minutes and seconds past the hour. Half past is "30:00"; every two hours is minutes_interval: 120.`,
    (p) => `“${p.text}”不是整点后的分和秒。半点写作“30:00”；每两小时一次写作 minutes_interval: 120。`,
  ),
  not_day_and_time: withParams(
    (p: { text: string; example: string }) =>
      `"${p.text}" is not one day and a time, like "${p.example}" with its quotes. For several days, use cron.`,
    (p) => `“${p.text}”不是某一天加一个时间，应写成 "${p.example}"（含引号）。如需多天，请使用 cron。`,
  ),
  not_day_of_month: withParams(
    (p: { day: string }) => `"${p.day}" is not a day of the month. Write 1 to 31, or L for the last.`,
    (p) => `“${p.day}”不是一个月中的某一天。请写 1 到 31，或用 L 表示最后一天。`,
  ),
  not_date: withParams(
    (p: { text: string }) => `"${p.text}" is not a date. Write year-month-day, like 2027-01-05.`,
    (p) => `“${p.text}”不是日期。请按年-月-日书写，例如 2027-01-05。`,
  ),
  date_order_unclear: withParams(
    (p: { text: string; dayFirst: string; monthFirst: string }) =>
      `"${p.text}" could have the day or the month first. Write ${p.dayFirst} or ${p.monthFirst}.`,
    (p) => `无法判断“${p.text}”是日在前还是月在前。请写 ${p.dayFirst} 或 ${p.monthFirst}。`,
  ),
  duration_lacks_unit: withParams(
    (p: { text: string; count: string }) =>
      `"${p.text}" lacks a unit. Write ${p.count}s, ${p.count}m, ${p.count}h or ${p.count}d.`,
    (p) => `“${p.text}”缺少单位。请写 ${p.count}s、${p.count}m、${p.count}h 或 ${p.count}d。`,
  ),
  not_duration: withParams(
    (p: { text: string }) => `"${p.text}" is not a duration. Write it like 90s, 5m, 1h30m or 3d.`,
    (p) => `“${p.text}”不是时长。请写成 90s、5m、1h30m 或 3d 的形式。`,
  ),
  not_time_of_day: withParams(
    (p: { text: string }) => `"${p.text}" is not a time of day. Write it like 07:00, from 00:00 to 23:59:59.`,
    (p) => `“${p.text}”不是一天中的时间。请写成 07:00 的形式，范围为 00:00 到 23:59:59。`,
  ),
  not_time_zone: withParams(
    (p: { text: string }) =>
      `"${p.text}" is not a time zone. Name a place, like Asia/Shanghai, or write UTC.`,
    (p) => `“${p.text}”不是时区。请写地名（例如 Asia/Shanghai）或 UTC。`,
  ),
} satisfies Area;
