import type { TaskDefinition, TaskType } from '@daywheel/core/definition/task';

/** The code that a task of each type begins with. A connection and a URL have no sensible default. */
export const STARTERS: Required<Pick<TaskDefinition, TaskType>> = {
  shell: 'echo "Running for ${sys_plan_day}"\n',
  python: 'print("Running for ${sys_plan_day}")\n',
  sql: { connection: '', query: "SELECT '${sys_plan_day}';\n" },
  http: { url: '' },
  virtual: true,
  workflow: {
    text: 'timezone: UTC\n\nschedule:\n  daily>: 07:00:00\n\n+greet:\n  echo>: Running for ${session_date}\n',
  },
};
