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
} satisfies Area;
