// `schedule: upstream`. A version stores the schedule that this stood for, and its task is published again when that changes.
import { hasAuto } from '@daywheel/core/definition/tables/auto';
import type { EffectiveMode, NamedTask } from '@daywheel/core/definition/task';
import { groupBy } from '@daywheel/core/group-by';
import { type Message, msg } from '@daywheel/core/messages/message';
import { followedTiming, leaderAmong, upstreamsFirst } from '@daywheel/core/schedule/follow';
import { Schedule, type Timing } from '@daywheel/core/schedule/schedule';
import { memoize } from 'es-toolkit/function/memoize';
import type { Queryable } from '../../database/connection';
import type { Snapshot } from '../../runtime/changes/snapshot';
import type { Candidate } from './candidates';
import type { Followers } from './followers';
import type { Offer, Overlay } from './overlay';
import { isWaiting } from './tag-followers';

const keyOf = (timing: Timing | null | undefined): string | undefined =>
  timing ? Schedule.of(timing).key : undefined;

const changesSchedule = ({ current, timeline, timing }: Candidate): boolean =>
  current !== null && keyOf(timeline.at(-1)?.timing) !== keyOf(timing);

/** A calendar belongs to its project. */
const canFollow = (projectId: number, leader: Pick<Offer, 'projectId' | 'timing'>): boolean =>
  leader.projectId === projectId || !leader.timing!.calendar;

function keepSchedule(overlay: Overlay, candidate: Candidate): void {
  const { taskId, timeline, current, next } = candidate;
  candidate.timing = overlay.tasks.get(taskId)!.timing = timeline.at(-1)!.timing;
  next.followed = current!.followed;
  next.timezone = current!.timezone;
}

export interface Followed {
  candidate: Candidate;
  refusal?: Message;
  note?: Message;
}

/** Gives each candidate that follows its upstreams its timing, in the overlay too. Returns what is to be said of them. */
export function followSchedules(
  overlay: Overlay,
  candidates: Candidate[],
  offersOf: (candidate: Candidate) => Offer[],
): Followed[] {
  const followers = candidates.filter(({ next }) => next.definition.schedule === 'upstream');
  const byId = new Map(followers.map((task) => [task.taskId, task]));
  const shared = memoize(followedTiming);
  const inOrder = upstreamsFirst(followers, (task) =>
    offersOf(task).flatMap(({ taskId }) => byId.get(taskId) ?? []),
  );
  return inOrder.flatMap((candidate): Followed[] => {
    const leader = leaderAmong(offersOf(candidate));
    const { project, isBystander } = candidate;
    const { state, current, next } = candidate;
    const mayKeep = isBystander || (hasAuto(next.definition) && state !== 'offline' && current?.followed);
    if (mayKeep && !(leader && canFollow(project.id, leader))) {
      keepSchedule(overlay, candidate);
      if (leader) overlay.leftBehind.set(candidate.taskId, leader.taskId);
      return [];
    }
    // Each of its dependencies is refused for a cause of its own.
    if (!leader) return [];
    const task = leader.projectId === project.id ? leader.path.slice(project.name.length + 1) : leader.path;
    if (!canFollow(project.id, leader))
      return [{ candidate, refusal: msg('follows_foreign_calendar', { task }) }];
    const timing = shared(leader.timing!);
    candidate.timing = overlay.tasks.get(candidate.taskId)!.timing = timing;
    next.followed = timing.schedule;
    next.timezone = timing.timezone;
    return changesSchedule(candidate) ? [{ candidate, note: msg('follows_schedule_of', { task }) }] : [];
  });
}

interface Follower extends NamedTask {
  id: number;
  project: string;
  upstreamIds: number[];
  lastTakeover: number | null;
}

const FOLLOWERS = `WITH RECURSIVE below (id) AS (
    SELECT unnest($1::int[]) UNION SELECT unnest(ARRAY(
      SELECT t.id FROM task_link l JOIN task t ON t.id = l.task_id JOIN version v ON v.id = t.version_id
      WHERE l.upstream_id = below.id AND t.state <> 'offline' AND v.followed_schedule IS NOT NULL
    )) FROM below
  )
  SELECT t.id, t.name, v.definition, p.name AS project, (t.timeline->-1->>'from')::bigint AS "lastTakeover",
    ARRAY(SELECT upstream_id FROM task_link WHERE task_id = t.id) AS "upstreamIds"
  FROM (SELECT id FROM below EXCEPT SELECT unnest($1)) found JOIN task t USING (id)
    JOIN version v ON v.id = t.version_id JOIN project p ON p.id = t.project_id ORDER BY t.id`;

/** The online tasks outside the plan that follow a schedule which it changes, directly or not, upstreams first. */
export async function findScheduleFollowers(
  snapshot: Snapshot,
  overlay: Overlay,
  published: { candidate: Candidate; effective: EffectiveMode }[],
): Promise<Followers[]> {
  const changed = published.filter(({ candidate }) => changesSchedule(candidate));
  if (changed.length === 0) return [];
  const modes = new Map(changed.map(({ candidate, effective }) => [candidate.taskId, effective]));
  const found = await snapshot.query<Follower>(FOLLOWERS, [[...modes.keys()]]);
  const byId = new Map(found.filter(({ id }) => !overlay.tasks.has(id)).map((task) => [task.id, task]));
  // A task is planned in a later round than an upstream of another project or mode, so that it sees that one's schedule.
  const places = new Map<number, { round: number; kind: string }>();
  const inOrder = upstreamsFirst([...byId.values()], ({ upstreamIds }) =>
    upstreamIds.flatMap((id) => byId.get(id) ?? []),
  );
  for (const { id, project, upstreamIds, lastTakeover } of inOrder) {
    const waits =
      isWaiting(lastTakeover, snapshot.now) || upstreamIds.some((above) => modes.get(above) === 'next_day');
    modes.set(id, waits ? 'next_day' : 'immediate');
    const kind = `${project} ${waits}`;
    const round = upstreamIds
      .flatMap((above) => places.get(above) ?? [])
      .reduce((last, above) => Math.max(last, above.round + Number(above.kind !== kind)), 0);
    places.set(id, { round, kind });
  }
  return groupBy(inOrder, ({ id }) => JSON.stringify(places.get(id)))
    .sort(([a], [b]) => places.get(a.id)!.round - places.get(b.id)!.round)
    .map((group) => ({
      project: group[0].project,
      effective: modes.get(group[0].id)!,
      tasks: group.map(({ id, name, definition }) => ({ id, name, definition })),
    }));
}

const BELOW_FOREIGN_CALENDARS = `SELECT t.id AS "taskId", t.project_id AS "projectId", to_json(ARRAY(
    SELECT json_build_object('projectId', u.project_id, 'name', u.name, 'timing', u.timeline->-1->'timing')
    FROM jsonb_array_elements(v.upstreams) WITH ORDINALITY AS listed (rule, place) JOIN task u ON u.id = (rule->>'taskId')::int ORDER BY place
  )) AS upstreams
  FROM task t JOIN version v ON v.id = t.version_id WHERE t.state <> 'offline' AND v.followed_schedule IS NOT NULL AND t.id = ANY(ARRAY(
    SELECT task_id FROM task_link WHERE across_projects
      AND (SELECT timeline->-1->'timing' ? 'calendar' FROM task WHERE id = upstream_id)))`;

/** The followers that have kept an old schedule, since their upstream in another project has taken a calendar. */
export async function followersLeftBehind(
  db: Queryable,
): Promise<{ taskId: number; projectId: number; upstream: string }[]> {
  const rows = await db.query<{
    taskId: number;
    projectId: number;
    upstreams: (Pick<Offer, 'projectId' | 'timing'> & { name: string })[];
  }>(BELOW_FOREIGN_CALENDARS);
  return rows.flatMap(({ upstreams, ...task }) => {
    const leader = leaderAmong(upstreams)!;
    return canFollow(task.projectId, leader) ? [] : { ...task, upstream: leader.name };
  });
}
