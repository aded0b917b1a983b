import { MAX_AWAITED_SLOTS } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { countOf } from '@daywheel/core/schedule/slot-range';
import { slotsOf, type Timeline, type TimelineSlot } from '@daywheel/core/schedule/timeline';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import { Matcher } from '../../lifecycle/dependencies/matcher';
import { type InstanceTemplate, TEMPLATE_COLUMNS } from '../../lifecycle/reads/instance-templates';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import type { Tx } from '../../lifecycle/tx';
import { createInstances } from './create-instances';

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

const BY_NUMBER: Statement = {
  name: 'templates_by_number',
  text: `SELECT ${TEMPLATE_COLUMNS} FROM unnest($1::int[], $2::int[]) AS wanted (task_id, number)
    JOIN version v USING (task_id, number) JOIN task t ON t.id = v.task_id`,
};

/** Loads the versions that these slots name, and returns how to look one up. */
export async function templatesOf(
  tx: Tx,
  tasks: Omit<TaskSlots, 'paused'>[],
): Promise<(taskId: number, slot: ScheduledSlot) => InstanceTemplate> {
  const wanted = tasks.flatMap(({ taskId, slots }) =>
    [...new Set(slots.map(({ version }) => version))].map((number) => ({ taskId, number })),
  );
  const found = await tx.run<InstanceTemplate>(BY_NUMBER, columns(wanted, 'taskId', 'number'));
  const templates = new Map(found.map((template) => [`${template.taskId} ${template.number}`, template]));
  return (taskId, { version }) => {
    const template = templates.get(`${taskId} ${version}`);
    if (!template) throw new Refusal('invalid', msg('version_gone', { version }));
    return template;
  };
}

/** Makes the scheduled instances of these slots, each on the version that its timeline names. */
export async function createScheduled(tx: Tx, tasks: TaskSlots[]): Promise<void> {
  const templateOf = await templatesOf(tx, tasks);
  const planned = tasks.flatMap(({ taskId, paused, slots }) =>
    slots.map((slot) => ({ template: templateOf(taskId, slot), slot, paused })),
  );
  const matcher = await Matcher.for(tx, new Set(planned.map(({ template }) => template)));
  let awaited = 0;
  const instances = await tx.map(planned, ({ template, slot, paused }) => {
    const edges = matcher.edgesOf(template, slot);
    awaited += countOf(edges);
    if (awaited <= MAX_AWAITED_SLOTS) return { template, slot, paused, edges };
    throw new Refusal('too_large', msg('too_many_awaited', { most: MAX_AWAITED_SLOTS }));
  });
  await createInstances(tx, instances, { runGroup: { id: SCHEDULE_GROUP, kind: 'scheduled' } });
}
