import { type CauseKind, createJob, type Job, link } from '@daywheel/core/forecast/job';
import { addToGroup } from '@daywheel/core/group-by';
import type { InstanceState, Reason } from '@daywheel/core/lifecycle/states';
import { MAX_FORECAST_DEPENDENCIES, MAX_FORECAST_INSTANCES } from '@daywheel/core/limits';
import { columns, type Queryable } from '../../database/connection';
import { cutAtInstances } from '../../lifecycle/dependencies/cuts';
import type { SlotKey } from '../../lifecycle/dependencies/release';
import { isMet, type SlotResult, slotResult } from '../../lifecycle/dependencies/slot-result';
import { dependenciesOf, LAST_TIME } from '../../lifecycle/dependencies/stored';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import { paced, pagesOf } from './pace';
import { unfinishedIds, UnfinishedReader } from './unfinished';

/** The unfinished instances, linked by their unmet dependencies. */
export interface Graph {
  /** With a job for each slot outside them that they wait for. */
  jobs: Job[];
  byId: Map<number, Job>;
  byProject: Map<number, Job[]>;
  truncated: boolean;
}

type Edge = [instanceId: number, taskId: number, planTime: number, runGroupId: number, isMissing: 0 | 1];

/**
 * As one JSON value, which is far quicker to read than as many rows. Of slots that have no instance, the first and
 * the last stand for those between.
 */
const EDGES = `SELECT to_json(ARRAY(
  SELECT ARRAY[instance_id, upstream_id, ends.plan_time, run_group_id, missing::int]
  FROM unnest($1::bigint[]) AS chosen (id),
    LATERAL (SELECT * FROM ${cutAtInstances(dependenciesOf('chosen.id'))} d WHERE NOT met OFFSET 0) d,
    LATERAL (SELECT d.awaited_time UNION ALL SELECT ${LAST_TIME} WHERE d.slots > 1) ends (plan_time)
  LIMIT $2)) AS edges`;

interface OutsideSlot extends SlotKey {
  isMissing: boolean;
  waiters: Job[];
}

interface OutsideRow {
  id: number | null;
  state: InstanceState | null;
  reason: Reason | null;
  result: SlotResult;
  /** Generation has gone past the slot. */
  isPassed: boolean;
}

const RESULT = slotResult({
  taskId: 's.task_id',
  planTime: 's.plan_time',
  runGroupId: 's.run_group_id',
  missing: 's.missing',
});

const OUTSIDE = `SELECT i.id, i.state, i.reason, ${RESULT} AS result,
    s.run_group_id = ${SCHEDULE_GROUP} AND s.plan_time < (SELECT generated_until FROM task WHERE id = s.task_id) IS NOT FALSE AS "isPassed"
  FROM unnest($1::int[], $2::bigint[], $3::bigint[], $4::bool[]) WITH ORDINALITY AS s (task_id, plan_time, run_group_id, missing, n)
  LEFT JOIN LATERAL (
    SELECT id, state, reason FROM task_instance
    WHERE (task_id, plan_time, run_group_id) = (s.task_id, s.plan_time, s.run_group_id) LIMIT 1
  ) i ON true ORDER BY n`;

/** Null if the slot was met while the others were being read. */
function causeOutside({ result, state, reason, isPassed }: OutsideRow): CauseKind | null {
  if (isMet(result)) return null;
  if (result === 'ruled_out') return 'skipped';
  if (result === 'pending') return state === 'paused' ? state : 'not_covered';
  if (result === 'not_generated' && isPassed) return 'missing';
  // A slot skipped for overtime is replaced by the next instance, which does not exist yet.
  return reason === 'overtime' ? 'not_generated' : result;
}

async function linkOutside(db: Queryable, slots: OutsideSlot[], jobs: Job[]): Promise<void> {
  const rows = await db.query<OutsideRow>(
    OUTSIDE,
    columns(slots, 'taskId', 'planTime', 'runGroupId', 'isMissing'),
  );
  slots.forEach((slot, index) => {
    const row = rows[index]!;
    const kind = causeOutside(row);
    if (kind === null) return;
    const job = createJob({ id: row.id, state: row.state, taskId: slot.taskId, planTime: slot.planTime });
    job.cause = { kind, root: job };
    for (const waiter of slot.waiters) link(job, waiter);
    jobs.push(job);
  });
}

/** Finds jobs by slot, without making a key for each. */
class SlotIndex {
  private readonly byRunGroup = new Map<number, Map<number, Map<number, Job>>>();

  add(job: Job, runGroupId: number): void {
    if (!this.byRunGroup.has(runGroupId)) this.byRunGroup.set(runGroupId, new Map());
    const byTime = this.byRunGroup.get(runGroupId)!;
    if (!byTime.has(job.planTime)) byTime.set(job.planTime, new Map());
    byTime.get(job.planTime)!.set(job.taskId, job);
  }

  find(taskId: number, planTime: number, runGroupId: number): Job | undefined {
    return this.byRunGroup.get(runGroupId)?.get(planTime)?.get(taskId);
  }
}

async function linkAll(db: Queryable, graph: Graph, slots: SlotIndex, pages: Edge[][]): Promise<void> {
  const outside = new Map<string, OutsideSlot>();
  const linkOne = ([instanceId, taskId, planTime, runGroupId, isMissing]: Edge): void => {
    const waiter = graph.byId.get(instanceId)!;
    const upstream = slots.find(taskId, planTime, runGroupId);
    if (upstream) return link(upstream, waiter);
    const key = `${taskId} ${planTime} ${runGroupId}`;
    if (!outside.has(key))
      outside.set(key, { taskId, planTime, runGroupId, isMissing: !!isMissing, waiters: [] });
    outside.get(key)!.waiters.push(waiter);
  };
  await paced(inTurn(pages), linkOne);
  for (const page of pagesOf([...outside.values()])) await linkOutside(db, page, graph.jobs);
}

function* inTurn<Item>(pages: Item[][]): Generator<Item> {
  for (const page of pages) yield* page;
}

/**
 * Reads in pages and outside the lock, so it may see an instance a moment later than its upstream.
 * One page at a time leaves room for dispatch.
 */
export async function loadGraph(db: Queryable): Promise<Graph> {
  const ids = await unfinishedIds(db);
  const truncated = ids.length > MAX_FORECAST_INSTANCES;
  const graph: Graph = { jobs: [], byId: new Map(), byProject: new Map(), truncated };
  const slots = new SlotIndex();
  const edgePages: Edge[][] = [];
  let room = MAX_FORECAST_DEPENDENCIES;
  const reader = new UnfinishedReader(db);

  for (const page of pagesOf(ids.slice(0, MAX_FORECAST_INSTANCES))) {
    const [instances, [found]] = await Promise.all([
      reader.read(page),
      db.query<{ edges: Edge[] }>(EDGES, [`{${page.join()}}`, room + 1]),
    ]);
    const waiters = new Set(instances.filter(({ isWaiter }) => isWaiter).map(({ job }) => job.id));
    room -= found!.edges.length;
    if (room < 0) {
      graph.truncated = true;
      break;
    }
    edgePages.push(found!.edges.filter(([id]) => waiters.has(id)));
    for (const { job, runGroupId, projectId } of instances) {
      graph.jobs.push(job);
      graph.byId.set(job.id!, job);
      addToGroup(graph.byProject, projectId, job);
      slots.add(job, runGroupId);
    }
  }
  await linkAll(db, graph, slots, edgePages);
  return graph;
}
