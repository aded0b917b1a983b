import { type ProbeKind, probeKindOf, targetOf } from '../definition/wait-for';
import { MAX_PREVIEW_ENTRIES } from '../limits';
import { matchUpstream } from '../matching/match';
import { msg } from '../messages/message';
import { Refusal } from '../refusal';
import { type Frequency, Schedule, type Slot, type Timing } from '../schedule/schedule';
import { nextScheduled, previousScheduled, timelineOf, type TimelineSlot } from '../schedule/timeline';
import { formatTime } from '../time/zone';
import { type Folder, type LinkedTask, linkTasks } from './links';

export interface PreviewUpstream {
  task: string;
  planTime: string;
  /** The slot lies outside the upstream's effective dates. */
  missing?: true;
}

export interface PreviewSlot {
  task: string;
  planTime: string;
  sessionTime: string;
  frequency: Frequency;
  upstreams: PreviewUpstream[];
  /** What its `wait_for` waits for after those, as it is written. */
  data?: { kind: ProbeKind; target: string };
  /** It is external, and so waits for a signal after those. */
  signal?: true;
}

/** The slots with `from <= plan time < to`, in order, each with what it would wait for by the schedules alone. */
export function previewSlots(folder: Folder, from: number, to: number): PreviewSlot[] {
  const found: [planTime: number, slot: PreviewSlot][] = [];
  let entries = 0;
  for (const task of linkTasks(folder, from).tasks) {
    const { timing } = task;
    if (!timing) continue;
    const timeline = timelineOf(timing);
    const { frequency, timezone } = Schedule.of(timing);
    const { wait_for: wait } = task.definition;
    const data = wait && { data: { kind: probeKindOf(wait), target: targetOf(wait) } };
    const signal = task.definition.external && { signal: true as const };
    let slot = nextScheduled(timeline, from - 1);
    for (; slot && slot.planTime < to; slot = nextScheduled(timeline, slot.planTime)) {
      const upstreams = upstreamsOf(task, timing, slot);
      entries += 1 + upstreams.length;
      if (entries > MAX_PREVIEW_ENTRIES) {
        throw new Refusal('too_large', msg('preview_too_large', { limit: MAX_PREVIEW_ENTRIES }));
      }
      const planTime = formatTime(slot.planTime, timezone);
      const sessionTime = formatTime(slot.sessionTime, timezone);
      found.push([
        slot.planTime,
        { task: task.name, planTime, sessionTime, frequency, upstreams, ...data, ...signal },
      ]);
    }
  }
  return found.sort(([a], [b]) => a - b).map(([, slot]) => slot);
}

function upstreamsOf(task: LinkedTask, timing: Timing, slot: Slot): PreviewUpstream[] {
  const upstreams = new Map<string, PreviewUpstream>();
  const add = (name: string, { planTime, version }: TimelineSlot, zone: string): void => {
    const upstream = { task: name, planTime: formatTime(planTime, zone) };
    upstreams.set(`${name} ${planTime}`, version === null ? { ...upstream, missing: true } : upstream);
  };
  for (const link of task.links) {
    for (const { name, timing: other } of link.upstreams) {
      if (!other) continue;
      const matches = matchUpstream(Schedule.of(timing), slot, timelineOf(other), link.dependency);
      for (const match of matches) add(name, match, other.timezone);
    }
  }
  const previous =
    task.definition.depends_on_previous && previousScheduled(timelineOf(timing), slot.planTime);
  if (previous) add(task.name, previous, timing.timezone);
  return [...upstreams.values()];
}
