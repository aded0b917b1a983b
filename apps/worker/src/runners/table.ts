import type { TaskType } from '@daywheel/core/definition/task';
import { msg } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';
import type { Runner } from '../attempt';
import { runShell } from './shell';

// All but the commonest are loaded when a task first needs them. A virtual task never reaches a worker.
const RUNNERS: Partial<Record<TaskType, () => Promise<Runner>>> = {
  shell: () => Promise.resolve(runShell),
  python: async () => (await import('./python')).runPythonTask,
  sql: async () => (await import('./sql')).runSqlTask,
  http: async () => (await import('./http')).runHttpTask,
  workflow: async () => (await import('../workflow/run-workflow')).runWorkflow,
};

const loaded = new Map<TaskType, Runner>();

export async function runnerFor(type: TaskType): Promise<Runner> {
  const runner = loaded.get(type) ?? (await RUNNERS[type]?.());
  if (!runner) throw new KnownError(msg('type_not_runnable', { type }));
  loaded.set(type, runner);
  return runner;
}
