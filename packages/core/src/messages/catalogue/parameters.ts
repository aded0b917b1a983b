import { type Area, withParams } from '../entry';

export const parameters = {
  sourced_file_sets_parameter: withParams(
    (p: { file: string; name: string; written: string }) =>
      `${p.file} sets ${p.name}, but ${p.written} would keep Daywheel's value. Write $${p.name} for the file's value, or give its variable another name.`,
    (p) =>
      `${p.file} 设置了 ${p.name}，但 ${p.written} 仍会是 Daywheel 的值。如需该文件中的值，请写 $${p.name}，或给它的变量换个名称。`,
  ),
  placeholder_in_key: withParams(
    (p: { written: string }) => `${p.written} is not filled into a key. Write the body as a text.`,
    (p) => `键中的 ${p.written} 不会被替换。请把请求体写成文本。`,
  ),
  placeholder_from_env: withParams(
    (p: { written: string; name: string; literal: string }) =>
      `${p.written} is not filled in from env. Move ${p.name} to params, which are environment variables too, and write \${${p.name}}. To keep it as text, write ${p.literal}.`,
    (p) =>
      `${p.written} 不会用 env 中的值替换。请把 ${p.name} 移到 params（它们同样是环境变量），并写作 \${${p.name}}。如需保留原文，请写 ${p.literal}。`,
  ),
  date_format_empty: withParams(
    (p: { format: string }) => `In the date format "${p.format}", there is nothing to write; try yyyy-MM-dd.`,
    (p) => `日期格式“${p.format}”为空，可以试试 yyyy-MM-dd。`,
  ),
  date_format_offset: withParams(
    (p: { format: string }) =>
      `In the date format "${p.format}", the offset must follow a comma: $[yyyyMMdd, -1d].`,
    (p) => `日期格式“${p.format}”中的偏移量必须写在逗号之后：$[yyyyMMdd, -1d]。`,
  ),
  date_format_minutes: withParams(
    (p: { format: string }) => `In the date format "${p.format}", mm means minutes; write MM for the month.`,
    (p) => `日期格式“${p.format}”中的 mm 表示分钟，月份请写 MM。`,
  ),
  date_format_month: withParams(
    (p: { format: string }) => `In the date format "${p.format}", MM means the month; write mm for minutes.`,
    (p) => `日期格式“${p.format}”中的 MM 表示月份，分钟请写 mm。`,
  ),
  date_format_unknown: withParams(
    (p: { format: string; token: string }) =>
      `In the date format "${p.format}", "${p.token}" is unknown; use yyyy, MM, dd, HH, mm and ss, and 'quote' other letters.`,
    (p) =>
      `无法识别日期格式“${p.format}”中的“${p.token}”。请使用 yyyy、MM、dd、HH、mm 和 ss，其他字母需用单引号括起。`,
  ),
  not_date_function: withParams(
    (p: { name: string; functions: string[] }) =>
      `"${p.name}" is not a function. There are ${p.functions.join(', ')}.`,
    (p) => `“${p.name}”不是函数。可用的函数有 ${p.functions.join('、')}。`,
  ),
  not_date_offset: withParams(
    (p: { offset: string }) =>
      `"${p.offset}" is not an offset. Write it like -1d, with s, m, h, d, w, mon or y.`,
    (p) => `“${p.offset}”不是偏移量。请写成 -1d 的形式，单位可用 s、m、h、d、w、mon 或 y。`,
  ),
  date_offset_too_far: withParams(
    (p: { offset: string }) => `"${p.offset}" reaches too far.`,
    (p) => `“${p.offset}”的偏移量过大。`,
  ),
  read_from_environment: {
    en: 'Declare it under params, and read that name from the environment here.',
    zh: '请在 params 中声明它，再在这里从环境变量读取。',
  },
  run_as_sql_task: {
    en: "Run the file as an sql task, or pass the value with the client's own variables.",
    zh: '请把此文件作为 SQL 任务运行，或用客户端自己的变量传入该值。',
  },
  placeholder_in_called_file: withParams(
    (p: { written: string }) =>
      `${p.written} is not filled in, because this file is not the task's own code.`,
    (p) => `${p.written} 不会被替换，因为此文件不是任务自身的代码。`,
  ),
  script_has_no_arguments: withParams(
    (p: { name: string }) =>
      `A task's script gets no arguments, so this empties ${p.name}. Remove the assignment: ${p.name} already has its value.`,
    (p) => `任务的脚本不接收命令行参数，因此这会清空 ${p.name}。请删去此赋值：${p.name} 已经有值。`,
  ),
  given_value_not_for_code: withParams(
    (p: { name: string }) =>
      `The value given for "${p.name}" is not written into code, because it is empty or has characters other than A-Z, a-z, 0-9 and _ . : / -. Read it from the environment variable ${p.name} ("$${p.name}" in a shell), or use a bind parameter.`,
    (p) =>
      `为“${p.name}”提供的值不会写入代码，因为它为空，或含有 A-Z、a-z、0-9 和 _ . : / - 以外的字符。请从环境变量 ${p.name} 读取（在 Shell 中写 "$${p.name}"），或使用绑定参数。`,
  ),
  parameters_form_cycle: withParams(
    (p: { path: string }) => `These parameters refer to each other: ${p.path}.`,
    (p) => `这些参数互相引用：${p.path}。`,
  ),
  parameters_add_too_much: withParams(
    (p: { limit: number }) => `Parameters add more than ${p.limit} characters to one text.`,
    (p) => `参数为一段文本增加的字符超过 ${p.limit} 个。`,
  ),
  given_value_has_nul: withParams(
    (p: { name: string }) => `The value of "${p.name}" holds a NUL character.`,
    (p) => `“${p.name}”的值含有 NUL 字符。`,
  ),
  declare_with_default: {
    en: 'Declare it under params, with a default.',
    zh: '请在 params 中声明它，并给出默认值。',
  },
  task_lacks_parameter: withParams(
    (p: { name: string }) => `The task has no parameter "${p.name}".`,
    (p) => `此任务没有参数“${p.name}”。`,
  ),
  date_with_offset: withParams(
    (p: { example: string }) => `a date with an offset, such as ${p.example}`,
    (p) => `带偏移量的日期，例如 ${p.example}`,
  ),
  date_such_as: withParams(
    (p: { example: string }) => `a date such as ${p.example}`,
    (p) => `日期表达式，例如 ${p.example}`,
  ),
  either_placeholder: withParams(
    (p: { first: string; second: string }) => `${p.first} or ${p.second}`,
    (p) => `${p.first} 或 ${p.second}`,
  ),
  declared_parameter: withParams(
    (p: { name: string }) => `\${${p.name}}, and declare it under params`,
    (p) => `\${${p.name}}，并在 params 中声明它`,
  ),
  placeholder_not_filled: withParams(
    (p: { written: string }) => `${p.written} is not filled in.`,
    (p) => `${p.written} 不会被替换。`,
  ),
  keep_as_text: withParams(
    (p: { literal: string }) => `To keep it as text, write ${p.literal}.`,
    (p) => `如需保留原文，请写 ${p.literal}。`,
  ),
  placeholder_of_other: withParams(
    (p: { written: string; scheduler: string }) =>
      `${p.written} belongs to ${p.scheduler}, and is not filled in.`,
    (p) => `${p.written} 属于 ${p.scheduler}，不会被替换。`,
  ),
  placeholder_no_arithmetic: withParams(
    (p: { written: string }) => `${p.written} does no arithmetic.`,
    (p) => `${p.written} 不会进行算术运算。`,
  ),
  write_date_from_yesterday: withParams(
    (p: { date: string }) => `Write ${p.date}, which counts from the day before the run.`,
    (p) => `请改写为：${p.date}，它从运行的前一天算起。`,
  ),
  placeholder_not_date: withParams(
    (p: { written: string }) => `${p.written} is not a date expression.`,
    (p) => `${p.written} 不是日期表达式。`,
  ),
  date_of_other_scheduler: withParams(
    (p: { written: string }) => `${p.written} is written as for another scheduler.`,
    (p) => `${p.written} 是其他调度系统的写法。`,
  ),
  date_expression_not_valid: withParams(
    (p: { written: string }) => `${p.written} is not a valid date expression.`,
    (p) => `${p.written} 不是有效的日期表达式。`,
  ),
  jinja_not_run: withParams(
    (p: { written: string }) => `${p.written} belongs to Jinja, and is not run.`,
    (p) => `${p.written} 是 Jinja 语法，不会被执行。`,
  ),
  either_period: withParams(
    (p: { part: string }) =>
      `\${last_session_${p.part}} for the period that has just ended, or \${session_${p.part}} for the run's own`,
    (p) => `\${last_session_${p.part}}（刚结束的周期）或 \${session_${p.part}}（本次运行所在的周期）`,
  ),
  name_of_table: { en: "the table's name", zh: '表名' },
  a_dig_workflow: { en: 'a .dig workflow', zh: '.dig 工作流' },
  write_instead: withParams(
    (p: { ours: string }) => `Write ${p.ours}.`,
    (p) => `请改写为：${p.ours}。`,
  ),
  nothing_in_its_place: { en: 'Daywheel has nothing in its place.', zh: 'Daywheel 没有对应的写法。' },
  script_sets_quoted_name: withParams(
    (p: { name: string; written: string }) =>
      `The script sets ${p.name} itself, but the shell does not read ${p.written} inside these quotes, so it would keep Daywheel's value. Use double quotes, or give the script's variable another name.`,
    (p) =>
      `脚本自己设置了 ${p.name}，但 Shell 不会展开这种引号内的 ${p.written}，因此它仍会是 Daywheel 的值。请改用双引号，或给脚本的变量换个名称。`,
  ),
  backslash_does_not_escape: withParams(
    (p: { written: string; literal: string }) =>
      `A backslash does not keep ${p.written} from being filled in. Remove the backslash, or write ${p.literal} after it to keep the text.`,
    (p) => `反斜杠不能阻止 ${p.written} 被替换。请删去反斜杠；如需保留原文，请在它后面写 ${p.literal}。`,
  ),
  program_sets_name: withParams(
    (p: { name: string; written: string }) =>
      `The program sets ${p.name} itself, so ${p.written} could be Daywheel's value or a dollar sign and the program's. Give the program's variable another name.`,
    (p) =>
      `程序自己设置了 ${p.name}，因此 ${p.written} 既可能是 Daywheel 的值，也可能是美元符号加上程序的值。请给程序的变量换个名称。`,
  ),
  env_does_not_override: withParams(
    (p: { written: string; name: string }) =>
      `${p.written} would not have the value that env gives ${p.name}. Set ${p.name} under params, or give the variable under env another name.`,
    (p) =>
      `${p.written} 不会取 env 中 ${p.name} 的值。请在 params 中设置 ${p.name}，或给 env 中的变量换个名称。`,
  ),
  move_to_params: withParams(
    (p: { name: string }) => `Move ${p.name} from env to params, and write \${${p.name}}.`,
    (p) => `请把 ${p.name} 从 env 移到 params，并写作 \${${p.name}}。`,
  ),
  declare_under_params: withParams(
    (p: { name: string }) => `Declare ${p.name} under params.`,
    (p) => `请在 params 中声明 ${p.name}。`,
  ),
  write_name_alone: withParams(
    (p: { name: string }) => `Write \${${p.name}} alone, or a date such as $[yyyyMM, -1d].`,
    (p) => `请单独写 \${${p.name}}，或写日期表达式，例如 $[yyyyMM, -1d]。`,
  ),
  only_names_are_filled: {
    en: 'Only ${name} is, for a name under params.',
    zh: '只有 ${name} 会被替换，其中 name 是 params 中的名称。',
  },
  date_or_arithmetic: withParams(
    (p: { written: string; date: string }) =>
      `${p.written} could be a date, or arithmetic on the script's variables. Write $((${p.date})) for arithmetic, or give the variables other names.`,
    (p) =>
      `${p.written} 既可能是日期，也可能是对脚本变量的算术运算。算术运算请写 $((${p.date}))，否则请给变量换个名称。`,
  ),
  date_holds_parameter: withParams(
    (p: { written: string }) =>
      `${p.written} is not filled in, because a date expression cannot hold a parameter. Declare the whole expression under params.`,
    (p) => `${p.written} 不会被替换，因为日期表达式中不能含有参数。请在 params 中声明整个表达式。`,
  ),
  offset_after_comma: {
    en: 'Write an offset after a comma: $[yyyyMMdd, -1d].',
    zh: '请把偏移量写在逗号之后：$[yyyyMMdd, -1d]。',
  },
  write_plain_sql: { en: 'Write the SQL that it stands for.', zh: '请直接写出它所代表的 SQL。' },
} satisfies Area;
