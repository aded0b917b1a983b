import type { Actor } from '@daywheel/core/actor';
import type { BackfillRequest } from '@daywheel/core/api/backfills';
import { MAX_BACKFILL_INSTANCES } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { countOf } from '@daywheel/core/schedule/slot-range';
import { DAY } from '@daywheel/core/time/duration';
import { IN_PLACE_ITEMS, type Snapshot } from '../../runtime/changes/snapshot';
import { checkSharedParams } from '../../scheduling/generation/shared-params';
import { dropDone } from './drop-succeeded';
import { chooseDownstream, loadMembers, loadRoot, type Member, refuseIfShutOut } from './members';
import { type Above, keyOfRule, Reach } from './reach';
import { BackfillSlots, spansOf } from './slots';

export interface StartCommand extends BackfillRequest {
  projectId: number;
  actor: Actor;
}

export interface Plan {
  root: Member;
  /** The roots and the chosen tasks below them, each after its upstreams. */
  members: Member[];
  /** Their slots to run, by task id. A task that runs on demand has none. */
  runs: Map<number, Reach>;
  /** Those tasks and their upstreams, by id. */
  tasks: Map<number, Member>;
  /** Null for a task that runs on demand. */
  slots: Map<number, BackfillSlots | null>;
  /** How many slots `onlyMissing` left out. */
  alreadySucceeded: number;
}

/** Walks down from the roots' range, task by task. */
function walk(
  snapshot: Snapshot,
  plan: Plan,
  { tops, below }: { tops: Member[]; below: Member[] },
  command: StartCommand,
  now: number,
): void {
  const { runs, slots } = plan;
  let total = 0;
  const allow = (count: number): void => {
    if (total + count > MAX_BACKFILL_INSTANCES)
      throw new Refusal('too_large', msg('backfill_too_large', { most: MAX_BACKFILL_INSTANCES }));
  };
  const add = ({ taskId, upstreams }: Member, reach: Reach): void => {
    allow(reach.count);
    snapshot.weigh(reach.count * (1 + upstreams.length));
    total += reach.count;
    runs.set(taskId, reach);
  };
  for (const top of tops) {
    const spans = spansOf(command.ranges, top.timezone);
    for (const [from, to] of spans) snapshot.weigh((to - from) / DAY);
    add(top, Reach.ofRoot(slots.get(top.taskId)!, spans, command.order, allow));
  }

  const byOrigin = new Map<string, Reach>();
  for (const member of below) {
    const own = slots.get(member.taskId);
    if (!own) continue;
    const above = new Map<string, Above>();
    for (const rule of member.upstreams) {
      const reach = runs.get(rule.taskId);
      if (reach) above.set(`${reach.key} ${keyOfRule(rule)}`, { reach, rule });
    }
    const origin = [own.key, ...above.keys()].join();
    if (!byOrigin.has(origin)) {
      // Slots are looked for in the days around, even if none is found.
      snapshot.weigh(above.size * (own.schedule.frequency === 'minute' ? IN_PLACE_ITEMS : 1));
      const weighAndAllow = (count: number): void => {
        snapshot.weigh(1);
        allow(count);
      };
      byOrigin.set(origin, Reach.below(own, [...above.values()], now, weighAndAllow));
    }
    add(member, byOrigin.get(origin)!);
  }
}

async function leaveOutDone(snapshot: Snapshot, plan: Plan): Promise<void> {
  const missing = new Map([...plan.runs].map(([taskId, { times }]) => [taskId, times]));
  await dropDone(snapshot, missing, plan.slots);
  for (const [taskId, times] of missing) {
    const reach = plan.runs.get(taskId)!;
    plan.alreadySucceeded += reach.count - countOf(times);
    if (reach.count > countOf(times)) plan.runs.set(taskId, reach.keep(times));
  }
}

function refuseIfBackwards({ runs, tasks }: Plan): void {
  for (const [taskId, { pieces }] of runs) {
    const { onPrevious, name } = tasks.get(taskId)!;
    if (onPrevious && pieces.some(({ lane }, at) => at > 0 && pieces[at - 1]!.lane > lane))
      throw new Refusal('invalid', msg('backfill_needs_oldest_first', { task: name }));
  }
}

/** Finds the slots of a backfill, without listing them. */
export async function planBackfill(snapshot: Snapshot, command: StartCommand, now: number): Promise<Plan> {
  const root = await loadRoot(snapshot, command.projectId, command.task);
  const roots: [Member, ...Member[]] = [root];
  for (const name of new Set(command.alongWith))
    if (name !== root.name) roots.push(await loadRoot(snapshot, command.projectId, name));
  const unscheduled = roots.find(({ timeline }) => !timeline.at(-1)?.timing);
  if (unscheduled) throw new Refusal('invalid', msg('backfill_needs_schedule', { task: unscheduled.name }));
  const { walked, chosen } = await chooseDownstream(snapshot, roots, command.downstream, command.actor);
  // A root that lies below another runs the slots that depend on that one's, as any downstream does.
  const tops = roots.filter((each) => !walked.includes(each));
  const tasks = new Map([...tops, ...walked].map((member) => [member.taskId, member]));
  const outside = new Set<number>();
  for (const { upstreams } of tasks.values()) {
    snapshot.weigh(upstreams.length);
    for (const { taskId } of upstreams) if (!tasks.has(taskId)) outside.add(taskId);
  }
  for (const member of await loadMembers(snapshot, [...outside])) tasks.set(member.taskId, member);

  const slots = new Map([...tasks].map(([taskId, { timeline }]) => [taskId, BackfillSlots.of(timeline)]));
  const members = [...tops, ...walked.filter((member) => chosen.has(member))];
  await checkSharedParams(
    snapshot,
    members.map(({ versionId }) => versionId),
    command.params,
  );
  const plan: Plan = { root, members, runs: new Map(), tasks, slots, alreadySucceeded: 0 };
  walk(snapshot, plan, { tops, below: walked }, command, now);
  for (const member of walked) if (!chosen.has(member)) plan.runs.delete(member.taskId);
  if (command.onlyMissing) await leaveOutDone(snapshot, plan);
  if (command.order === 'newest') refuseIfBackwards(plan);
  await refuseIfShutOut(
    snapshot,
    root,
    members.filter(({ taskId }) => plan.runs.get(taskId)?.count),
  );
  return plan;
}
