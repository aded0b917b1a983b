import { counted } from '../../counted';
import { type Area, withParams } from '../entry';

export const workflow = {
  operator_needs_steps: withParams(
    (p: { name: string; keys: string[] }) => `${p.name}> needs steps under ${p.keys.join(' or ')}.`,
    (p) => `${p.name}> 需要在 ${p.keys.join(' 或 ')} 之下写步骤。`,
  ),
  problems_in_files: withParams(
    (p: { count: number }) => `Found ${counted(p.count, 'problem')}.`,
    (p) => `发现 ${p.count} 个问题。`,
  ),
  expressions_give_too_much: withParams(
    (p: { limit: number }) => `The expressions of one step may give at most ${p.limit} characters.`,
    (p) => `一个步骤的表达式最多只能产生 ${p.limit} 个字符。`,
  ),
  expressions_too_slow: withParams(
    (p: { seconds: number }) => `a step's expressions may run for ${p.seconds} s`,
    (p) => `一个步骤的表达式最多运行 ${p.seconds} 秒`,
  ),
  cannot_evaluate: withParams(
    (p: { expression: string; cause: string }) => `Cannot evaluate \${${p.expression}}: ${p.cause}.`,
    (p) => `无法对 \${${p.expression}} 求值：${p.cause}。`,
  ),
  expressions_out_of_memory: withParams(
    (p: { mebibytes: number }) => `expressions may use ${p.mebibytes} MiB of memory`,
    (p) => `表达式最多使用 ${p.mebibytes} MiB 内存`,
  ),
  must_be_parallel: {
    en: 'This must be true, false or {limit: N}.',
    zh: '必须是 true、false 或 {limit: N}。',
  },
  must_be_whole: { en: 'This must be a whole number.', zh: '必须是整数。' },
  must_be_map: { en: 'This must be a map.', zh: '必须是映射。' },
  must_be_list: { en: 'This must be a list.', zh: '必须是列表。' },
  must_be_template: { en: 'This must be a file name, or {data: text}.', zh: '必须是文件名或 {data: text}。' },
  operator_unsupported: withParams(
    (p: { name: string }) => `The operator ${p.name}> is not supported.`,
    (p) => `不支持算子 ${p.name}>。`,
  ),
  option_lacked: withParams(
    (p: { option: string; operator: string }) =>
      `The option "${p.option}" of ${p.operator}> is not supported, and leaving it out would change the result.`,
    (p) => `不支持 ${p.operator}> 的选项“${p.option}”，而忽略它会改变结果。`,
  ),
  step_or_slices: { en: 'Give either step or slices.', zh: 'step 和 slices 必须且只能指定一个。' },
  must_be_map_of_lists: { en: 'This must be a map of lists.', zh: '必须是值为列表的映射。' },
  file_not_utf8: withParams(
    (p: { path: string }) => `${p.path} is not UTF-8 text. Save it as UTF-8.`,
    (p) => `${p.path} 不是 UTF-8 文本，请另存为 UTF-8。`,
  ),
  task_file_lacks: withParams(
    (p: { path: string }) => `The task's files do not include ${p.path}.`,
    (p) => `任务的文件中没有 ${p.path}。`,
  ),
  outside_project: withParams(
    (p: { name: string }) => `"${p.name}" is outside the project.`,
    (p) => `“${p.name}”在项目之外。`,
  ),
  task_defined_twice: withParams(
    (p: { name: string; file: string; line: number }) =>
      `The task "${p.name}" is already defined in ${p.file}, line ${p.line}.`,
    (p) => `任务“${p.name}”已在 ${p.file} 第 ${p.line} 行定义。`,
  ),
  not_javascript: withParams(
    (p: { expression: string }) =>
      `\${${p.expression}} is not JavaScript. For a shell's own variables, write $NAME.`,
    (p) => `\${${p.expression}} 不是 JavaScript。Shell 自己的变量请写作 $NAME。`,
  ),
  operator_does_not_take: withParams(
    (p: { name: string; key: string }) => `${p.name}> does not take ${p.key}.`,
    (p) => `${p.name}> 不接受 ${p.key}。`,
  ),
  stored_results_only_read: {
    en: 'store_last_results only reads, so it cannot go with insert_into or create_table. Use two steps.',
    zh: 'store_last_results 只读取数据，不能与 insert_into 或 create_table 同用。请分成两个步骤。',
  },
  read_before_step: withParams(
    (p: { key: string }) => `${p.key} is read before the step starts, so it cannot hold \${...}.`,
    (p) => `${p.key} 在步骤开始前就会读取，因此不能含有 \${...}。`,
  ),
  option_absent: withParams(
    (p: { name: string; key: string }) =>
      `${p.name}> needs the option "${p.key}", and nothing here gives it.`,
    (p) => `${p.name}> 需要选项“${p.key}”，但这里没有提供。`,
  ),
  step_file_absent: withParams(
    (p: { path: string }) =>
      `There is no file "${p.path}" in the project, so this step will fail if it runs.`,
    (p) => `项目中没有文件“${p.path}”，此步骤一旦运行就会失败。`,
  ),
  option_unsupported: withParams(
    (p: { key: string }) => `The option "${p.key}" is not supported.`,
    (p) => `不支持选项“${p.key}”。`,
  ),
  option_unread: withParams(
    (p: { key: string; name: string }) =>
      `"${p.key}" is not an option of ${p.name}>, and no expression of this step reads it.`,
    (p) => `“${p.key}”不是 ${p.name}> 的选项，此步骤也没有表达式读取它。`,
  ),
  option_ignored: withParams(
    (p: { key: string; name: string }) => `The option "${p.key}" of ${p.name}> has no effect here.`,
    (p) => `${p.name}> 的选项“${p.key}”在这里不起作用。`,
  ),
  operator_outside_step: withParams(
    (p: { name: string }) => `Put ${p.name}> under a step, such as "+main:".`,
    (p) => `请把 ${p.name}> 写在某个步骤之下，例如“+main:”。`,
  ),
  workflow_too_many_steps: withParams(
    (p: { limit: number }) => `A workflow may have at most ${p.limit} steps.`,
    (p) => `一个工作流最多有 ${p.limit} 个步骤。`,
  ),
  step_not_map: withParams(
    (p: { key: string }) => `${p.key} must hold an operator, such as "sh>: ...", or steps.`,
    (p) => `${p.key} 之下必须是算子（例如“sh>: ...”）或步骤。`,
  ),
  step_variables_not_map: withParams(
    (p: { key: string }) => `${p.key} must be a map of names to values.`,
    (p) => `${p.key} 必须是名称到值的映射。`,
  ),
  steps_start_with_plus: {
    en: 'Steps start with +, and variables go under _export.',
    zh: '步骤以 + 开头，变量写在 _export 之下。',
  },
  option_unsupported_here: withParams(
    (p: { key: string }) => `The option "${p.key}" is not supported here.`,
    (p) => `这里不支持选项“${p.key}”。`,
  ),
  after_needs_parallel: {
    en: '_after needs _parallel on the step above.',
    zh: '使用 _after 需要在上级步骤中设置 _parallel。',
  },
  no_earlier_step: withParams(
    (p: { name: string }) => `No step "${p.name}" stands before this one.`,
    (p) => `此步骤之前没有步骤“${p.name}”。`,
  ),
  step_has_two_things: withParams(
    (p: { name: string; extra: string }) =>
      `A step has one operator or steps of its own; this one has ${p.name}> and ${p.extra}.`,
    (p) => `一个步骤只能有一个算子，或只有子步骤；此步骤同时有 ${p.name}> 和 ${p.extra}。`,
  ),
  call_loops: withParams(
    (p: { path: string }) => `call> loops: ${p.path}.`,
    (p) => `call> 形成了循环：${p.path}。`,
  ),
  no_file_in_project: withParams(
    (p: { file: string }) => `There is no file "${p.file}" in the project.`,
    (p) => `项目中没有文件“${p.file}”。`,
  ),
  workflow_without_steps: {
    en: 'This workflow has no steps. Their names start with +.',
    zh: '此工作流没有步骤。步骤的名称以 + 开头。',
  },
  interval_differs_from_digdag: withParams(
    (p: { minutes: number }) =>
      `This runs every ${p.minutes} minutes, counted from midnight. Digdag starts counting again each hour.`,
    (p) => `这里从零点起每 ${p.minutes} 分钟运行一次，而 Digdag 每小时都会重新计数。`,
  ),
  run_too_many_steps: withParams(
    (p: { limit: number }) => `A run of a workflow may have at most ${p.limit} steps.`,
    (p) => `工作流的一次运行最多有 ${p.limit} 个步骤。`,
  ),
  steps_too_long: withParams(
    (p: { limit: number }) => `The steps under one step may hold at most ${p.limit} characters.`,
    (p) => `一个步骤之下的所有步骤最多共 ${p.limit} 个字符。`,
  ),
  given_value_not_plain: withParams(
    (p: { name: string }) =>
      `The value given for "${p.name}" is not written into code, because it has characters other than A-Z, a-z, 0-9 and _ . : / -, or dashes that could start a comment in SQL. In a shell, read it as "$${p.name}".`,
    (p) =>
      `为“${p.name}”提供的值不会写入代码，因为它含有 A-Z、a-z、0-9 和 _ . : / - 以外的字符，或含有可能在 SQL 中开始注释的连字符。在 Shell 中请用 "$${p.name}" 读取。`,
  ),
  outside_value_chooses_server: withParams(
    (p: { option: string }) =>
      `A value that was given to the run or stored by a step has reached "${p.option}". This step must trust its server, so such a value cannot choose the server or the way to it. Write that out in the workflow, or use a variable of the project.`,
    (p) =>
      `运行时提供的值或步骤存储的值进入了“${p.option}”。此步骤必须信任其服务器，因此这类值不能决定服务器或连接方式。请在工作流中直接写出，或使用项目变量。`,
  ),
  outside_value_chooses_image: {
    en: 'A value that was given to the run or stored by a step has reached "docker". The image gets the step\'s secrets, so such a value cannot choose it. Write it out in the workflow, or use a variable of the project.',
    zh: '运行时提供的值或步骤存储的值进入了“docker”。镜像会获得此步骤的密钥，因此这类值不能决定镜像。请在工作流中直接写出，或使用项目变量。',
  },
  given_name_refused: withParams(
    (p: { name: string }) =>
      `"${p.name}" cannot be given to a workflow. A name starts with a-z, has only letters, digits and _, and is not a setting of other programs, such as https_proxy.`,
    (p) =>
      `不能向工作流传入“${p.name}”。名称须以 a-z 开头，只含字母、数字和 _，且不能是其他程序的配置项，例如 https_proxy。`,
  ),
  given_value_not_text: withParams(
    (p: { name: string }) =>
      `The value of "${p.name}" must be plain text, with no NUL, no \${secret:...} and no word that ends in $.`,
    (p) => `“${p.name}”的值必须是纯文本，不能含有 NUL、\${secret:...} 或以 $ 结尾的词。`,
  ),
  result_names_secret: {
    en: 'The result holds "${secret:", so it is not passed on to later steps.',
    zh: '结果中含有“${secret:”，因此不会传给后续步骤。',
  },
  folder_without_tasks: {
    en: 'There are no tasks here. Write a .yaml file with "tasks:" at its top, or a .dig file.',
    zh: '这里没有任务。请编写顶层为“tasks:”的 .yaml 文件，或 .dig 文件。',
  },
  push_too_many_tasks: withParams(
    (p: { limit: number }) => `A push may have ${p.limit} tasks. Split them among projects.`,
    (p) => `一次推送最多 ${p.limit} 个任务，请拆分到多个项目。`,
  ),
  include_loops: withParams(
    (p: { path: string }) => `!include loops: ${p.path}.`,
    (p) => `!include 形成了循环：${p.path}。`,
  ),
  workflow_not_map: {
    en: 'This file must hold "key: value" lines.',
    zh: '此文件的内容必须是“key: value”形式的行。',
  },
  include_not_key: { en: 'Write it as a key: "!include : path".', zh: '请把它写成键：“!include : path”。' },
  workflow_too_many_values: withParams(
    (p: { limit: number }) =>
      `With its aliases and includes, this workflow holds more than ${p.limit} values.`,
    (p) => `展开别名和引入的文件后，此工作流的值超过 ${p.limit} 个。`,
  ),
  workflow_too_long: withParams(
    (p: { limit: number }) =>
      `With its aliases and includes, this workflow is longer than ${p.limit} characters.`,
    (p) => `展开别名和引入的文件后，此工作流超过 ${p.limit} 个字符。`,
  ),
  workflow_too_deep: withParams(
    (p: { limit: number }) =>
      `With its aliases and includes, this workflow is nested more than ${p.limit} deep.`,
    (p) => `展开别名和引入的文件后，此工作流的嵌套超过 ${p.limit} 层。`,
  ),
  key_written_twice: withParams(
    (p: { key: string }) => `"${p.key}" is written twice here.`,
    (p) => `“${p.key}”在这里写了两次。`,
  ),
  workflow_file_too_long: withParams(
    (p: { file: string; limit: number }) => `"${p.file}" is over ${p.limit} characters.`,
    (p) => `“${p.file}”超过 ${p.limit} 个字符。`,
  ),
  yaml_quote_star: {
    en: 'A value that starts with * is an alias in YAML. Put it in quotes, as in cron>: "*/5 * * * *".',
    zh: '以 * 开头的值在 YAML 中表示别名。请加上引号，例如 cron>: "*/5 * * * *"。',
  },
  steps_nested_too_deep: withParams(
    (p: { limit: number }) => `Steps may be nested ${p.limit} deep. Does a call> loop?`,
    (p) => `步骤最多嵌套 ${p.limit} 层。是否有 call> 形成了循环？`,
  ),
  added_step_not_valid: { en: 'A step that the script added is not valid.', zh: '脚本添加的步骤无效。' },
} satisfies Area;
