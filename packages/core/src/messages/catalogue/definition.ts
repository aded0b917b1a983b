import { type Area, withParams } from '../entry';

export const definition = {
  name_not_allowed: { en: 'This name is not allowed.', zh: '不能使用此名称。' },
  indent_under: withParams(
    (p: { setting: string }) => `Indent it under ${p.setting}.`,
    (p) => `请把它缩进到 ${p.setting} 之下。`,
  ),
  yaml_not_valid: withParams(
    (p: { reason: string }) => `This is not valid YAML: ${p.reason}.`,
    (p) => `这不是有效的 YAML：${p.reason}。`,
  ),
  not_project_path: {
    en: 'This must be a path in the project, counted from the folder of the task file.',
    zh: '必须是项目内的路径，从任务文件所在的文件夹算起。',
  },
  url_scheme_missing: withParams(
    (p: { text: string }) => `"${p.text}" must start with http:// or https://.`,
    (p) => `“${p.text}”必须以 http:// 或 https:// 开头。`,
  ),
  json_body_too_long: withParams(
    (p: { limit: number }) => `This must be text of at most ${p.limit} characters when written as JSON.`,
    (p) => `写成 JSON 后必须是不超过 ${p.limit} 个字符的文本。`,
  ),
  body_not_sent_as_xml: {
    en: 'A map or list is not sent as XML. Write the XML as text, after "body: |".',
    zh: '映射或列表不会以 XML 发送。请在“body: |”之后把 XML 写成文本。',
  },
  form_not_map: {
    en: 'A form is a map of names to values, such as {day: 1, tag: [a, b]}.',
    zh: '表单应是名称到值的映射，例如 {day: 1, tag: [a, b]}。',
  },
  form_nested: withParams(
    (p: { field: string }) =>
      `A form has no nested values. Name each, as in "${p.field}[key]: value", or put JSON in quotes.`,
    (p) => `表单不能有嵌套的值。请逐个命名，例如“${p.field}[key]: value”，或给 JSON 加上引号。`,
  ),
  header_name_rule: {
    en: 'A header has no spaces or colons in its name.',
    zh: '请求头的名称不能含空格或冒号。',
  },
  virtual_not_true: { en: 'Write virtual: true, or leave it out.', zh: '请写 virtual: true，或删去此项。' },
  must_be_text: {
    en: 'This must be text. Put it in quotes if it starts with { or [, or has ": " in it.',
    zh: '必须是文本。如果以 { 或 [ 开头，或含有“: ”，请加上引号。',
  },
  text_too_long: withParams(
    (p: { limit: number }) => `This is longer than ${p.limit} characters.`,
    (p) => `长度超过 ${p.limit} 个字符。`,
  ),
  text_has_non_text: { en: 'This holds a character that is not text.', zh: '含有非文本字符。' },
  setting_required: { en: 'This is required.', zh: '此项必填。' },
  setting_empty: { en: 'This is empty.', zh: '此项不能为空。' },
  name_over_limit: withParams(
    (p: { limit: number }) => `A name has at most ${p.limit} characters.`,
    (p) => `名称最多 ${p.limit} 个字符。`,
  ),
  name_not_valid: withParams(
    (p: { text: string }) =>
      `"${p.text}" is not a valid name. Use letters of any script, digits and _, and after the first also - and a dot.`,
    (p) => `“${p.text}”不是有效的名称。可使用任意文字、数字和 _，首字符之后还可使用 - 和点号。`,
  ),
  duration_zero: {
    en: 'This must be longer than zero. Leave it out for the default.',
    zh: '必须大于零。如需默认值，请删去此项。',
  },
  duration_too_long: withParams(
    (p: { limit: number }) => `This is over ${p.limit} days.`,
    (p) => `不能超过 ${p.limit} 天。`,
  ),
  must_be_whole_between: withParams(
    (p: { min: number; max: number }) => `This must be a whole number from ${p.min} to ${p.max}.`,
    (p) => `必须是 ${p.min} 到 ${p.max} 之间的整数。`,
  ),
  must_be_flag: { en: 'This must be true or false.', zh: '必须是 true 或 false。' },
  must_be_one_of: withParams(
    (p: { options: string[] }) => `This must be one of ${p.options.join(', ')}.`,
    (p) => `必须是以下之一：${p.options.join('、')}。`,
  ),
  too_many_entries: withParams(
    (p: { limit: number }) => `This has more than ${p.limit} entries.`,
    (p) => `条目超过 ${p.limit} 个。`,
  ),
  must_be_map_of_values: { en: 'This must be a map of names to values.', zh: '必须是名称到值的映射。' },
  settings_are: withParams(
    (p: { keys: string[] }) => `The settings are ${p.keys.join(', ')}.`,
    (p) => `可用的配置项有 ${p.keys.join('、')}。`,
  ),
  unknown_setting: withParams(
    (p: { key: string }) => `"${p.key}" is not a setting here.`,
    (p) => `这里没有配置项“${p.key}”。`,
  ),
  must_be_settings: withParams(
    (p: { keys: string[] }) =>
      `This must be a map of settings, such as ${p.keys.join(', ')}, each followed by ":" and a space.`,
    (p) => `必须是配置项的映射，例如 ${p.keys.join('、')}，每项后面跟“:”和一个空格。`,
  ),
  set_twice: { en: 'This is set twice.', zh: '此项设置了两次。' },
  needs_one_of: withParams(
    (p: { offered: string[] }) => `This needs one of ${p.offered.join(', ')}.`,
    (p) => `需要以下之一：${p.offered.join('、')}。`,
  ),
  keep_either: withParams(
    (p: { first: string; second: string }) => `Keep either ${p.first} or ${p.second}.`,
    (p) => `${p.first} 和 ${p.second} 只能保留一个。`,
  ),
  tasks_not_map: {
    en: 'This must be a map: each task under its name, with no "-".',
    zh: '必须是映射：每个任务写在其名称之下，不加“-”。',
  },
  task_file_too_long: withParams(
    (p: { limit: number }) => `This file has over ${p.limit} characters. Split it into several.`,
    (p) => `此文件超过 ${p.limit} 个字符，请拆分为多个文件。`,
  ),
  workflow_in_task_file: { en: 'A workflow is a .dig file of its own.', zh: '工作流应单独写成 .dig 文件。' },
  variable_name_rule: {
    en: 'It becomes an environment variable, so use A-Z, a-z, _ and, after the first, digits.',
    zh: '它将成为环境变量，因此只能使用 A-Z、a-z 和 _，首字符之后还可使用数字。',
  },
  not_task_reference: withParams(
    (p: { text: string }) => `"${p.text}" must be a task, or project/task.`,
    (p) => `“${p.text}”必须是任务名，或“项目/任务”。`,
  ),
  write_rerun: { en: 'Write rerun: {times: 3}.', zh: '请写 rerun: {times: 3}。' },
  yaml_no_break_space: {
    en: 'Replace the no-break space, which came with pasted text, by an ordinary one.',
    zh: '请把粘贴时带入的不换行空格换成普通空格。',
  },
  yaml_quote_cron: {
    en: 'Put a cron that starts with * in quotes.',
    zh: '以 * 开头的 cron 表达式需要加引号。',
  },
  yaml_tabs: { en: 'Indent with spaces, not tabs.', zh: '请用空格缩进，不要用制表符。' },
  yaml_duplicate: {
    en: 'A name or setting may stand only once in its map.',
    zh: '同一个名称或配置项在其映射中只能出现一次。',
  },
  yaml_wide_colon: {
    en: 'Write ":" and a space in place of the full-width "：".',
    zh: '请把全角的“：”换成“:”加一个空格。',
  },
  yaml_space_after_colon: { en: 'Put a space after the colon.', zh: '请在冒号后加一个空格。' },
  yaml_quote_value: { en: 'Put the value in quotes.', zh: '请给值加上引号。' },
  yaml_unclosed: {
    en: 'Close the quote or bracket that is open here, or indent the lines inside it further.',
    zh: '请补上此处未闭合的引号或括号，或加大其中各行的缩进。',
  },
  yaml_same_column: {
    en: 'Settings of one level must start in the same column.',
    zh: '同一层级的配置项必须从同一列开始。',
  },
  yaml_drops_negation: { en: 'a ! at the start of a value would be lost', zh: '值开头的 ! 会被丢弃' },
  yaml_aliases_too_long: withParams(
    (p: { limit: number }) => `aliases expand to over ${p.limit} characters`,
    (p) => `别名展开后超过 ${p.limit} 个字符`,
  ),
  dependency_never_matches: {
    en: "This could never match: the upstream has no slot in any of this task's windows. Use match: nearest or since_previous, or an offset.",
    zh: '此依赖永远无法匹配：上游在本任务的任何窗口内都没有周期。请使用 match: nearest 或 since_previous，或设置 offset。',
  },
  dependency_partly_matches: withParams(
    (p: { planTime: string }) =>
      `The upstream has no slot for some instances, such as that at ${p.planTime}; those do not wait for it.`,
    (p) => `部分实例（例如 ${p.planTime} 的实例）没有对应的上游周期，这些实例不会等待上游。`,
  ),
  upstream_schedule_ends: withParams(
    (p: { end: string }) => `The upstream's schedule ends on ${p.end}; its later slots are missing.`,
    (p) => `上游的调度于 ${p.end} 结束，之后的周期将缺失。`,
  ),
  offset_for_period_before: withParams(
    (p: { offset: string }) => `For the period before, write offset: ${p.offset}.`,
    (p) => `如需依赖上一周期，请写 offset: ${p.offset}。`,
  ),
  upstream_planned_later: withParams(
    (p: { planTime: string; start: string }) =>
      `The upstream is planned later: the instance at ${p.planTime} cannot start before ${p.start}.`,
    (p) => `上游的计划时间更晚：${p.planTime} 的实例在 ${p.start} 之前无法开始。`,
  ),
  offset_not_whole: withParams(
    (p: { text: string }) => `"${p.text}" must be in whole units, like -1d12h.`,
    (p) => `“${p.text}”必须使用整数单位，例如 -1d12h。`,
  ),
  offset_needs_sign: withParams(
    (p: { text: string; offset: string }) =>
      `"${p.text}" needs a sign: -${p.offset} looks back, and +${p.offset} ahead.`,
    (p) => `“${p.text}”需要正负号：-${p.offset} 表示之前，+${p.offset} 表示之后。`,
  ),
  offset_too_long: withParams(
    (p: { text: string; limit: number }) => `"${p.text}" is over ${p.limit} days.`,
    (p) => `“${p.text}”超过 ${p.limit} 天。`,
  ),
  upstream_outside_folder: {
    en: 'This is not in the folder, and is checked at the push.',
    zh: '它不在此文件夹中，将在推送时检查。',
  },
  upstream_needs_schedule: {
    en: 'The upstream of a scheduled task must have a schedule.',
    zh: '周期任务的上游必须配置调度。',
  },
  wait_for_own_run: {
    en: 'To wait for its own last run, write depends_on_previous: true.',
    zh: '如需等待自身的上一次运行，请写 depends_on_previous: true。',
  },
  dependencies_form_cycle: withParams(
    (p: { path: string }) => `These dependencies form a cycle: ${p.path}.`,
    (p) => `这些依赖形成了环：${p.path}。`,
  ),
  preview_too_large: withParams(
    (p: { limit: number }) => `That is over ${p.limit} slots and upstreams. Choose a shorter range.`,
    (p) => `周期和上游超过 ${p.limit} 个，请缩短时间范围。`,
  ),
  line_of_code: withParams(
    (p: { line: number }) => `Line ${p.line}`,
    (p) => `第 ${p.line} 行`,
  ),
} satisfies Area;
