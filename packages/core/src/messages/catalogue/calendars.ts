import { type Area, withParams } from '../entry';

export const calendars = {
  skipped_cancelled: { en: 'cancelled', zh: '已取消' },
  skipped_event: withParams(
    (p: { name: string; reason: string }) => `${p.name} (${p.reason})`,
    (p) => `${p.name}（${p.reason}）`,
  ),
  event_not_all_day: withParams(
    (p: { event: string; start: string }) =>
      `"${p.event}" starts at ${p.start}, so its date is unclear. Make it an all-day event.`,
    (p) => `“${p.event}”从 ${p.start} 开始，无法确定其日期。请改为全天事件。`,
  ),
  event_changes_later_repeats: withParams(
    (p: { event: string }) =>
      `"${p.event}" changes all the later repeats too. End the old series, and start a new one.`,
    (p) => `“${p.event}”会同时更改之后的所有重复。请结束原有系列，再新建一个。`,
  ),
  event_time_not_date: withParams(
    (p: { event: string; property: string; time: string }) =>
      `"${p.event}" has ${p.property} ${p.time}. Write that as a date.`,
    (p) => `“${p.event}”含有 ${p.property} ${p.time}，请把它写成日期。`,
  ),
  event_rule_unsupported: withParams(
    (p: { event: string; rule: string }) =>
      `"${p.event}" repeats by ${p.rule}, which is not supported. List its dates.`,
    (p) => `不支持“${p.event}”的重复规则 ${p.rule}，请逐个列出日期。`,
  ),
  event_end_unclear: withParams(
    (p: { event: string; until: string }) =>
      `"${p.event}" repeats until ${p.until}, so its last day is unclear. Write that as a date.`,
    (p) => `“${p.event}”重复到 ${p.until}，无法确定其最后一天。请把它写成日期。`,
  ),
  event_rule_too_long: withParams(
    (p: { event: string }) => `"${p.event}" repeats by a rule that is too long to search. List its dates.`,
    (p) => `“${p.event}”的重复规则跨度太大，无法展开。请逐个列出日期。`,
  ),
  label_with_example: withParams(
    (p: { label: string; example: string; more: number }) =>
      `"${p.label}" (${p.example}${p.more > 0 ? `, and ${p.more} more` : ''})`,
    (p) => `“${p.label}”（${p.example}${p.more > 0 ? `，另有 ${p.more} 处` : ''}）`,
  ),
  entries_left_out: withParams(
    (p: { shown: string[]; more: number }) =>
      `Left out: ${p.shown.join(', ')}${p.more > 0 ? `, and ${p.more} more` : ''}.`,
    (p) => `已略过：${p.shown.join('、')}${p.more > 0 ? `，另有 ${p.more} 项` : ''}。`,
  ),
  calendar_too_many_dates: withParams(
    (p: { limit: number }) => `A calendar holds at most ${p.limit} dates.`,
    (p) => `一个日历最多包含 ${p.limit} 个日期。`,
  ),
  date_in_wrong_column: {
    en: 'The date is not in the column for dates. Put quotes around a cell that holds a comma.',
    zh: '日期不在日期列中。含逗号的单元格需要加引号。',
  },
  several_date_columns: {
    en: 'Several columns hold a date. Keep one, or head them start and end.',
    zh: '有多列含有日期。请只保留一列，或把列名改为“开始”和“结束”。',
  },
  skipped_observance: { en: 'an observance', zh: '纪念日' },
  dates_not_in_full: withParams(
    (p: { text: string }) => `Write each date in "${p.text}" in full, like 2027-10-01..2027-10-07.`,
    (p) => `请把“${p.text}”中的每个日期写完整，例如 2027-10-01..2027-10-07。`,
  ),
  short_date_unclear: withParams(
    (p: { text: string }) =>
      `"${p.text}" could have the day, the month or the year first. Give the date order, or write it like 2027-01-05.`,
    (p) => `无法判断“${p.text}”中日、月、年的顺序。请指定日期顺序，或写成 2027-01-05 的形式。`,
  ),
  ics_not_valid: withParams(
    (p: { cause: string }) => `This is not a valid ICS file: ${p.cause}`,
    (p) => `这不是有效的 ICS 文件：${p.cause}`,
  ),
  skipped_start_outside_rule: withParams(
    (p: { name: string; date: string }) => `${p.name} on ${p.date} (its rule does not give that day)`,
    (p) => `${p.date} 的 ${p.name}（其重复规则不包含这一天）`,
  ),
  repeats_read_until: withParams(
    (p: { date: string }) => `Repeating events are read up to ${p.date}.`,
    (p) => `重复事件只读取到 ${p.date}。`,
  ),
  skipped_not_day_off: { en: 'not a day off', zh: '不是休息日' },
  skipped_not_whole_day: { en: 'not a whole day', zh: '不是全天事件' },
  too_many_repeating_events: {
    en: 'This file has too many repeating events. Split it, or list their dates.',
    zh: '此文件中的重复事件太多。请拆分文件，或逐个列出日期。',
  },
  days_unclear: {
    en: 'It is unclear whether some dates are working days.',
    zh: '无法判断部分日期是否为工作日。',
  },
  label_unclear: withParams(
    (p: { label: string }) => `${p.label} could mean a holiday, a working day or neither.`,
    (p) => `${p.label}可能表示节假日、工作日，也可能都不是。`,
  ),
  holiday_file_too_long: withParams(
    (p: { limit: number }) => `A file of holidays may have up to ${p.limit} characters.`,
    (p) => `节假日文件最多 ${p.limit} 个字符。`,
  ),
  holiday_file_not_utf8: {
    en: 'This is not UTF-8 text. Save it as "CSV UTF-8", or name its encoding, such as gbk.',
    zh: '这不是 UTF-8 文本。请另存为“CSV UTF-8”，或指定其编码，例如 gbk。',
  },
  holiday_file_format: {
    en: 'This looks like JSON, YAML or XML. Give an ICS file, a CSV table, or one date on each line.',
    zh: '这看起来是 JSON、YAML 或 XML。请提供 ICS 文件、CSV 表格，或每行一个日期。',
  },
  early_dates_left_out: withParams(
    (p: { firstYear: number }) => `Dates before ${p.firstYear} are left out.`,
    (p) => `已略过 ${p.firstYear} 年之前的日期。`,
  ),
  no_dates_found: {
    en: 'No dates were found. Write them like 2027-01-05.',
    zh: '没有找到日期。请写成 2027-01-05 的形式。',
  },
  dates_unreadable: { en: 'The dates could not be read.', zh: '无法读取这些日期。' },
  date_range_reversed: withParams(
    (p: { date: string }) => `The range from ${p.date} ends before it starts.`,
    (p) => `从 ${p.date} 开始的范围，结束日期早于开始日期。`,
  ),
  date_both_kinds: withParams(
    (p: { date: string }) => `${p.date} is listed both as a holiday and as a working day.`,
    (p) => `${p.date} 既被列为节假日，又被列为工作日。`,
  ),
  endless_working_days: withParams(
    (p: { date: string; count: number }) =>
      `From ${p.date}, ${p.count} days in a row would be working days, weekends too. List only the holidays and the extra working days, or add a column is_workday.`,
    (p) =>
      `从 ${p.date} 起将连续 ${p.count} 天都是工作日，包括周末。请只列出节假日和补班日，或添加 is_workday 列。`,
  ),
  spreadsheet_day_number: {
    en: "That is a spreadsheet's number for a day: format the column as dates, and save it again.",
    zh: '这是电子表格中表示日期的序号：请把该列设为日期格式后重新保存。',
  },
  write_date_like: { en: 'Write it like 2027-01-05.', zh: '请写成 2027-01-05 的形式。' },
  no_whole_date: withParams(
    (p: { text: string }) => `"${p.text}" has no whole date.`,
    (p) => `“${p.text}”中没有完整的日期。`,
  ),
  skipped_no_date: { en: 'no date', zh: '没有日期' },
  skipped_line: withParams(
    (p: { line: number; reason: string }) => `line ${p.line} (${p.reason})`,
    (p) => `第 ${p.line} 行（${p.reason}）`,
  ),
  section_unclear: {
    en: 'It is unclear whether this is a working day. Put "Holidays:" or "Working days:" above it, and start a comment with "#".',
    zh: '无法判断这是否为工作日。请在其上方写“节假日：”或“工作日：”，注释请以“#”开头。',
  },
  two_dates_unclear: {
    en: 'Two dates could be two days, or a range. Put them on two lines, or join them with "..".',
    zh: '两个日期可能是两天，也可能是一个范围。请分成两行，或用“..”连接。',
  },
  flag_unclear: withParams(
    (p: { text: string }) => `What "${p.text}" means is unclear. Add a header, such as date,name,is_holiday.`,
    (p) => `无法判断“${p.text}”的含义。请添加表头，例如 date,name,is_holiday。`,
  ),
  calendar_exists: withParams(
    (p: { name: string }) => `The calendar "${p.name}" exists already. Open it again.`,
    (p) => `日历“${p.name}”已存在，请重新打开。`,
  ),
  calendar_changed: withParams(
    (p: { name: string }) => `The calendar "${p.name}" was changed by someone else meanwhile. Open it again.`,
    (p) => `日历“${p.name}”已被他人修改，请重新打开。`,
  ),
  no_such_calendar: withParams(
    (p: { name: string }) => `There is no calendar "${p.name}".`,
    (p) => `没有日历“${p.name}”。`,
  ),
  calendar_in_use: withParams(
    (p: { name: string; count: number }) =>
      `The calendar "${p.name}" is followed by ${p.count} of the project's tasks. Publish them without it first.`,
    (p) => `项目中有 ${p.count} 个任务使用日历“${p.name}”，请先去掉该日历并发布这些任务。`,
  ),
} satisfies Area;
