import { type Area, withParams } from '../entry';

/** Each task type has a name and a hint, followed by any messages of its own. */
export const taskTypes = {
  task_type_shell: { en: 'Shell', zh: 'Shell' },
  task_type_shell_hint: { en: 'A script, run on a worker', zh: '在执行节点上运行脚本' },

  task_type_python: { en: 'Python', zh: 'Python' },
  task_type_python_hint: { en: 'Python code, run on a worker', zh: '在执行节点上运行 Python' },

  task_type_sql: { en: 'SQL', zh: 'SQL' },
  task_type_sql_hint: { en: 'Statements on a connection', zh: '在数据连接上执行语句' },

  task_type_http: { en: 'HTTP', zh: 'HTTP' },
  task_type_http_hint: { en: 'A request to a service', zh: '向服务发送请求' },

  task_type_mail: { en: 'Mail', zh: '邮件' },
  task_type_mail_hint: { en: 'An e-mail, sent by SMTP', zh: '通过 SMTP 发送邮件' },
  not_mail_address: withParams(
    (p: { text: string }) =>
      `"${p.text}" is not one mail address. Write ops@example.com, or Operations <ops@example.com>.`,
    (p) => `“${p.text}”不是一个邮件地址。请写成 ops@example.com 或 Operations <ops@example.com>。`,
  ),
  mail_needs_recipient: { en: 'The mail needs at least one recipient.', zh: '邮件至少需要一个收件人。' },
  given_value_not_for_address: withParams(
    (p: { name: string }) =>
      `The value given for "${p.name}" is not plain, so it can be a whole address but not a part of one.`,
    (p) => `为“${p.name}”提供的值含有特殊字符，只能作为完整的邮件地址，不能作为其中一部分。`,
  ),
  given_value_moves_mail: {
    en: 'The mail carries a secret, so a value given at run time cannot change its sender or recipients.',
    zh: '此邮件带有密钥，因此运行时提供的值不能改变其发件人或收件人。',
  },

  task_type_virtual: { en: 'Virtual', zh: '虚拟节点' },
  task_type_virtual_hint: { en: 'Only joins its upstreams', zh: '仅用于汇聚上游' },

  task_type_workflow: { en: 'Workflow', zh: '工作流' },
  task_type_workflow_hint: { en: 'The steps of a .dig file', zh: '.dig 文件中的多个步骤' },
} satisfies Area;
