import type { Timing } from '@daywheel/core/schedule/schedule';
import type { Queryable } from '../../database/connection';
import type { Inferred } from './tables/inferred';

/** A task as another may depend on it. */
export interface Offer {
  taskId: number;
  projectId: number;
  /** project/task */
  path: string;
  offline: boolean;
  outputs: string[];
  tags: string[];
  timing: Timing | null;
  /** Of a task of the plan: the name that it gives up, and the old names that its file lists. */
  storedAs?: string | null;
  renamedFrom?: string[];
}

/** What a plan has changed so far, laid over the stored tasks, and what else it has relied on. */
export class Overlay {
  /** The tasks that are published or pruned, by id. */
  readonly tasks = new Map<number, Offer>();
  /** The upstreams of those that get a new version. */
  readonly links = new Map<number, number[]>();
  /** The stored tasks that lie above those, which must not change before the decision. */
  assumed: number[] = [];
  /** The outputs for which it found a writer in another project. */
  readonly foreignOutputs = new Set<string>();
  /** The followers in other projects that keep their schedule, each with the task that it cannot follow. */
  readonly leftBehind = new Map<number, number>();
  /** The followers whose upstreams are not looked up again. */
  readonly bystanders: number[] = [];
  newTasks = 0;

  /** `inferred` has what `auto` stands for, by task id, as far as that is known yet. */
  constructor(readonly inferred = new Map<number, Inferred>()) {}

  /** A task that is not stored yet has a negative id until the decision. */
  nextTaskId(): number {
    return -++this.newTasks;
  }

  /** Names tasks as a user of this project would: bare, or project/task. */
  async pathsOf(db: Queryable, project: string, taskIds: number[]): Promise<(taskId: number) => string> {
    const rows = await db.query<{ id: number; path: string }>(
      `SELECT t.id, p.name || '/' || t.name AS path
       FROM task t JOIN project p ON p.id = t.project_id WHERE t.id = ANY($1::int[])`,
      [[...new Set(taskIds.filter((id) => !this.tasks.has(id)))]],
    );
    const stored = new Map(rows.map(({ id, path }) => [id, path]));
    return (taskId) => {
      const path = this.tasks.get(taskId)?.path ?? stored.get(taskId)!;
      return path.startsWith(`${project}/`) ? path.slice(project.length + 1) : path;
    };
  }
}
