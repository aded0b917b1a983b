import { isDeepStrictEqual } from 'node:util';
import type { Calendars } from '@daywheel/core/calendar/working-days';
import { type NamedTask, type TaskDefinition, taskType } from '@daywheel/core/definition/task';
import type { TaskState } from '@daywheel/core/lifecycle/states';
import { type Timing, timingOf } from '@daywheel/core/schedule/schedule';
import type { Timeline } from '@daywheel/core/schedule/timeline';
import type { Project } from '../../database/entities/project';
import type { Upstream } from '../../database/entities/version';
import type { Tx } from '../../lifecycle/tx';

export interface TaskToPublish extends NamedTask {
  /** Its own files, in place of the push's or of those that it has now. */
  bundleHash?: string | null;
}

/** The part of a version that decides whether publishing changes anything. */
export interface Content {
  definition: TaskDefinition;
  timezone: string;
  source: string | null;
  bundleHash: string | null;
  upstreams: Upstream[];
}

export interface StoredTask {
  taskId: number;
  name: string;
  state: TaskState;
  timeline: Timeline;
  generatedUntil: number | null;
  number: number | null;
  current: Content | null;
}

/** A task of the request, beside what is stored of it. */
export interface Candidate extends StoredTask {
  next: Content;
  timing: Timing | null;
  line?: number;
}

export function loadTasks(tx: Tx, condition: string, params: unknown[]): Promise<StoredTask[]> {
  return tx.query<StoredTask>(
    `SELECT t.id AS "taskId", t.name, t.state, t.timeline, t.generated_until AS "generatedUntil", v.number,
       CASE WHEN v.id IS NOT NULL THEN json_build_object('definition', v.definition, 'timezone', v.timezone,
         'source', v.source, 'bundleHash', v.bundle_hash, 'upstreams', v.upstreams) END AS current
     FROM task t LEFT JOIN version v ON v.id = t.version_id WHERE ${condition} ORDER BY t.id`,
    params,
  );
}

/** Creates the tasks that are new. With `bundleHash` undefined, each task keeps its files. Upstreams come later. */
export async function loadCandidates(
  tx: Tx,
  project: Pick<Project, 'id' | 'timezone'>,
  tasks: TaskToPublish[],
  bundleHash: string | null | undefined,
  calendars: Calendars,
): Promise<Candidate[]> {
  const params = [project.id, tasks.map(({ name }) => name)];
  // Existing names are filtered out first, because ON CONFLICT alone would use up an id for each task of each push.
  await tx.query(
    `INSERT INTO task (project_id, name, created_at)
     SELECT $1, name, $3 FROM unnest($2::text[]) WITH ORDINALITY AS given (name, n)
     WHERE name NOT IN (SELECT name FROM task WHERE project_id = $1 AND name = ANY($2))
     ORDER BY n ON CONFLICT DO NOTHING`,
    [...params, tx.now],
  );
  const stored = await loadTasks(tx, 't.project_id = $1 AND t.name = ANY($2::text[])', params);
  const byName = new Map(stored.map((task) => [task.name, task]));

  return tasks.map(({ name, definition, source, line, bundleHash: own }) => {
    const task = byName.get(name)!;
    const files = [own, bundleHash, task.current?.bundleHash].find((hash) => hash !== undefined) ?? null;
    const next: Content = {
      definition: JSON.parse(JSON.stringify(definition)) as TaskDefinition,
      timezone: definition.timezone ?? project.timezone,
      source: source ?? task.current?.source ?? null,
      bundleHash: taskType(definition) === 'virtual' ? null : files,
      upstreams: [],
    };
    return { ...task, next, timing: timingOf(next.definition, next.timezone, calendars), line };
  });
}

export function isChanged({ state, current, next }: Candidate): boolean {
  return state === 'offline' || !isDeepStrictEqual(current, next);
}
