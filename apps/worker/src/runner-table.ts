import type { TaskType } from '@daywheel/core/definition/types/table';
import { msg } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';
import type { Runner } from './attempt';
import { runShell } from './runners/shell';

/** All but the commonest are loaded when a task first needs them. Null is for a type that never reaches a worker. */
const RUNNERS: { [Type in TaskType]: (() => Promise<Runner<Type>>) | null } = {
  shell: () => Promise.resolve(runShell),
  python: async () => (await import('./runners/python')).runPythonTask,
  sql: async () => (await import('./runners/sql')).runSqlTask,
  http: async () => (await import('./runners/http')).runHttpTask,
  mail: async () => (await import('./runners/mail')).runMailTask,
  checks: async () => (await import('./runners/checks')).runChecks,
  virtual: null,
  workflow: async () => (await import('./workflow/run-workflow')).runWorkflow,
};

const loaded: { [Type in TaskType]?: Runner<Type> } = {};

export async function runnerFor<Type extends TaskType>(type: Type): Promise<Runner<Type>> {
  const runner: Runner<Type> | undefined = loaded[type] ?? (await RUNNERS[type]?.());
  if (!runner) throw new KnownError(msg('type_not_runnable', { type }));
  Object.assign(loaded, { [type]: runner });
  return runner;
}
