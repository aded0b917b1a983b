import type { TaskType } from '@daywheel/core/definition/types/table';
import { msg } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';
import type { Runner } from './attempt';
import { runShell } from './runners/shell';

/** All but the commonest are loaded when a task first needs them. A virtual task comes only for its `when`. */
const RUNNERS: { [Type in TaskType]: () => Promise<Runner<Type>> } = {
  shell: () => Promise.resolve(runShell),
  python: async () => (await import('./runners/python')).runPythonTask,
  sql: async () => (await import('./runners/sql')).runSqlTask,
  dbt: async () => (await import('./runners/dbt')).runDbt,
  http: async () => (await import('./runners/http')).runHttpTask,
  mail: async () => (await import('./runners/mail')).runMailTask,
  checks: async () => (await import('./runners/checks')).runChecks,
  virtual: () => Promise.resolve(() => Promise.resolve({})),
  // A publish may change the type just as a worker claims the instance.
  external: () => Promise.reject(new KnownError(msg('external_not_run'))),
  workflow: async () => (await import('./workflow/run-workflow')).runWorkflow,
};

const loaded: { [Type in TaskType]?: Runner<Type> } = {};

export async function runnerFor<Type extends TaskType>(type: Type): Promise<Runner<Type>> {
  const runner: Runner<Type> = loaded[type] ?? (await RUNNERS[type]());
  Object.assign(loaded, { [type]: runner });
  return runner;
}
