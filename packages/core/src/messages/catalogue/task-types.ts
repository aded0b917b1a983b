import type { Area } from '../entry';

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

  task_type_virtual: { en: 'Virtual', zh: '虚拟节点' },
  task_type_virtual_hint: { en: 'Only joins its upstreams', zh: '仅用于汇聚上游' },

  task_type_workflow: { en: 'Workflow', zh: '工作流' },
  task_type_workflow_hint: { en: 'The steps of a .dig file', zh: '.dig 文件中的多个步骤' },
} satisfies Area;
