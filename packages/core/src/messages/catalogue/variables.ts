import { type Area, withParams } from '../entry';

export const variables = {
  no_such_variable: withParams(
    (p: { name: string }) => `The variable "${p.name}" is not set.`,
    (p) => `变量“${p.name}”尚未设置。`,
  ),
  set_variable_hint: withParams(
    (p: { name: string; env: string }) =>
      `Set it with "daywheel variable set ${p.name} VALUE${p.env}", or in the project's settings.`,
    (p) => `请用“daywheel variable set ${p.name} VALUE${p.env}”设置，或在项目设置中添加。`,
  ),
  variable_needed_by: withParams(
    (p: { tasks: string }) => `These tasks will fail without it: ${p.tasks}.`,
    (p) => `缺少它时，以下任务会失败：${p.tasks}。`,
  ),
  variable_used_by: withParams(
    (p: { tasks: string }) => `These tasks will run with the new value: ${p.tasks}.`,
    (p) => `以下任务将使用新值运行：${p.tasks}。`,
  ),
  request_set_variable: withParams(
    (p: { name: string }) => `Set the variable ${p.name}`,
    (p) => `设置变量 ${p.name}`,
  ),
  request_remove_variable: withParams(
    (p: { name: string }) => `Remove the variable ${p.name}`,
    (p) => `移除变量 ${p.name}`,
  ),
  variable_unused: { en: 'No published task uses it.', zh: '没有已发布的任务使用它。' },
  project_variable_name_rule: withParams(
    (p: { most: number }) =>
      `The name of a variable has up to ${p.most} of A-Z a-z 0-9 _, and does not start with a digit.`,
    (p) => `变量名最多 ${p.most} 个字符，只能包含 A-Z a-z 0-9 _，且不能以数字开头。`,
  ),
  variable_not_storable: {
    en: 'A variable cannot hold a NUL, or half of a character.',
    zh: '变量的值不能含有 NUL 或不完整的字符。',
  },
  too_many_variables: withParams(
    (p: { most: number }) => `A project can have ${p.most} variables. Remove one first.`,
    (p) => `一个项目最多可有 ${p.most} 个变量。请先移除一个。`,
  ),
  invalid_variable_cursor: {
    en: '"after" is not the "next" of a page of this history.',
    zh: '“after”不是此历史记录某一页的“next”。',
  },
  variable_not_for_code: withParams(
    (p: { name: string }) =>
      `The variable "${p.name}" is not written into code, because it has characters other than A-Z a-z 0-9 _ . : / -. Put it under env, as in VALUE: '\${var:${p.name}}', and read that from the environment.`,
    (p) =>
      `变量“${p.name}”含有 A-Z a-z 0-9 _ . : / - 以外的字符，因此不会写入代码。请把它放到 env 下，例如 VALUE: '\${var:${p.name}}'，再从环境变量读取。`,
  ),
  variable_not_for_step: withParams(
    (p: { name: string }) =>
      `The variable "${p.name}" is not written into a step's command, query or address, because it has characters other than A-Z a-z 0-9 _ . : / -, or dashes that could start a comment in SQL. Give it to a script under _env, and to a request in a map under query or content.`,
    (p) =>
      `变量“${p.name}”含有 A-Z a-z 0-9 _ . : / - 以外的字符，或可能在 SQL 中构成注释的短横线，因此不会写入步骤的命令、查询或地址。脚本请通过 _env 传入，请求请写在 query 或 content 的映射中。`,
  ),
  variable_names_secret: withParams(
    (p: { name: string }) =>
      `A workflow cannot use the variable "${p.name}", because it holds \${secret:...} or a word that ends in $.`,
    (p) => `变量“${p.name}”含有 \${secret:...} 或以 $ 结尾的词，工作流不能使用它。`,
  ),
  variable_not_sql_name: withParams(
    (p: { name: string }) =>
      `The variable "${p.name}" is not plain, so it can be a part of a name only inside the name's quotes, as in "\${var:${p.name}}".orders, and only if it consists of letters, digits, spaces and _ . : / @ + -.`,
    (p) =>
      `变量“${p.name}”含有特殊字符，只有写在名称的引号内（如 "\${var:${p.name}}".orders），且只含文字、数字、空格和 _ . : / @ + - 时，才能作为名称的一部分。`,
  ),
  variable_is_not_plain: {
    en: 'It has characters other than A-Z a-z 0-9 _ . : / -, so a script can read it only through env, and SQL takes it only as a whole value or inside a quoted name.',
    zh: '它含有 A-Z a-z 0-9 _ . : / - 以外的字符，因此脚本只能通过 env 读取它，SQL 只能把它作为完整的值或写在带引号的名称内。',
  },
  variable_set: withParams(
    (p: { name: string }) => `Set \${var:${p.name}}. Attempts that start from now on use it.`,
    (p) => `已设置 \${var:${p.name}}。此后开始的执行将使用它。`,
  ),
  variable_changed: withParams(
    (p: { name: string; before: string }) =>
      `Changed \${var:${p.name}} from "${p.before}". Attempts that start from now on use the new value.`,
    (p) => `已修改 \${var:${p.name}}，原值为“${p.before}”。此后开始的执行将使用新值。`,
  ),
  variable_unchanged: withParams(
    (p: { name: string }) => `\${var:${p.name}} already has that value.`,
    (p) => `\${var:${p.name}} 已经是这个值。`,
  ),
  ask_remove_variable: withParams(
    (p: { name: string }) => `Remove the variable "${p.name}"?`,
    (p) => `移除变量“${p.name}”？`,
  ),
  variable_absent: { en: '(not set)', zh: '（未设置）' },
} satisfies Area;
