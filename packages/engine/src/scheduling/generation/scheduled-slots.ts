import { groupsByKey } from '@daywheel/core/group-by';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { slotsOf, type Timeline, type TimelineSlot } from '@daywheel/core/schedule/timeline';
import { columns, type Queryable } from '../../database/connection';
import { addAwaited } from '../../lifecycle/dependencies/edges';
import { Matcher } from '../../lifecycle/dependencies/matcher';
import { type InstanceTemplate, TEMPLATE_COLUMNS } from '../../lifecycle/reads/instance-templates';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import type { Tx } from '../../lifecycle/tx';
import { type Batch, createInstances, type NewInstance } from './create-instances';

export interface ScheduledSlot extends TimelineSlot {
  version: number;
}

/** The slots that have an instance, with `from <= plan time < to`. */
export function scheduledSlots(timeline: Timeline, from: number, to: number): ScheduledSlot[] {
  return from < to
    ? slotsOf(timeline, from, to).filter((slot): slot is ScheduledSlot => slot.version !== null)
    : [];
}

export interface TaskSlots {
  taskId: number;
  paused: boolean;
  slots: ScheduledSlot[];
}

const BY_NUMBER = `SELECT ${TEMPLATE_COLUMNS} FROM unnest($1::int[], $2::int[]) AS wanted (task_id, number)
  JOIN version v USING (task_id, number) JOIN task t ON t.id = v.task_id`;

type TemplateOf = (taskId: number, slot: ScheduledSlot) => InstanceTemplate;

/** Loads the versions that these slots name, and returns how to look one up. */
export async function templatesOf(db: Queryable, tasks: Omit<TaskSlots, 'paused'>[]): Promise<TemplateOf> {
  const wanted = tasks.flatMap(({ taskId, slots }) =>
    [...new Set(slots.map(({ version }) => version))].map((number) => ({ taskId, number })),
  );
  const found = await db.query<InstanceTemplate>(BY_NUMBER, columns(wanted, 'taskId', 'number'));
  const templates = groupsByKey(found, ({ taskId }) => taskId);
  return (taskId, { version }) => {
    const template = templates.get(taskId)?.find(({ number }) => number === version);
    if (!template) throw new Refusal('invalid', msg('version_gone', { version }));
    return template;
  };
}

/** After matching this many edges, other work in the process gets a turn, and a transaction shows that it is alive. */
const EDGES_PER_TURN = 20_000;

/** The instances of these slots, with what each waits for. */
export async function matchScheduled(
  db: Queryable,
  tasks: TaskSlots[],
  templateOf: TemplateOf,
): Promise<NewInstance[]> {
  const instances: (NewInstance & { slot: ScheduledSlot })[] = [];
  for (const { taskId, paused, slots } of tasks) {
    for (const slot of slots) instances.push({ template: templateOf(taskId, slot), slot, paused, edges: [] });
  }
  const matcher = await Matcher.for(db, new Set(instances.map(({ template }) => template)));
  const edgesOf = matcher.remembering();
  let awaited = 0;
  let inTurn = 0;
  for (const instance of instances) {
    instance.edges = edgesOf(instance.template, instance.slot);
    awaited = addAwaited(awaited, instance.edges);
    inTurn += instance.edges.length;
    if (inTurn < EDGES_PER_TURN) continue;
    inTurn = 0;
    await db.query('SELECT');
  }
  return instances;
}

export const SCHEDULED: Batch = { runGroup: { id: SCHEDULE_GROUP, kind: 'scheduled' } };

/** Makes the scheduled instances of these slots, each on the version that its timeline names. */
export async function createScheduled(tx: Tx, tasks: TaskSlots[]): Promise<void> {
  await createInstances(tx, await matchScheduled(tx, tasks, await templatesOf(tx, tasks)), SCHEDULED);
}
