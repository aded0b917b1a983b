import { MAX_DIAGNOSED_INSTANCES } from '@daywheel/core/limits';
import type { Statement } from '../../database/transaction';
import { cutAtInstances } from '../../lifecycle/dependencies/cuts';
import { dependenciesOf, NOT_STARTED } from '../../lifecycle/dependencies/stored';
import type { Tx } from '../../lifecycle/tx';

/** The task at the top of what an instance waits for, as far as its own project sees. */
export interface Root {
  taskId: number;
  task: string;
  /** The project has been told of it already. */
  isAlerted: boolean;
}

interface Link extends Root {
  id: number;
  /** The upstream instance, if that is only waiting too. */
  next: number | null;
}

const isInAlert = (instance: string, kinds: string): string => `EXISTS (
  SELECT FROM alert_instance m WHERE m.instance_id = ${instance} AND (
    SELECT kind IN (${kinds}) AND project_id = w.project_id AND (closed_at IS NULL OR closed_by IS NOT NULL)
    FROM alert WHERE id = m.alert_id
  ) OFFSET 0)`;

/** The likeliest reason why the instance `id` waits: a failed upstream, or else one that is blocked itself. */
const worstUpstream = (id: string): string => `(
  SELECT d.upstream_id, alerted, CASE WHEN NOT alerted AND i.project_id = w.project_id AND i.blocked THEN i.id END AS next
  FROM instance w JOIN LATERAL ${cutAtInstances(dependenciesOf('w.id'))} d ON NOT d.met
  LEFT JOIN LATERAL (
    SELECT id, project_id, state, unmet > 0 AND NOT paused AND ${NOT_STARTED} AS blocked FROM task_instance i
    WHERE (task_id, plan_time, run_group_id) = (d.upstream_id, d.awaited_time, d.run_group_id) LIMIT 1
  ) i ON true,
  LATERAL (
    SELECT CASE WHEN i.project_id <> w.project_id AND ${isInAlert('w.id', "'blocked'")} THEN true
      WHEN i.state = 'failed' THEN ${isInAlert('i.id', "'failure', 'wait_timeout', 'sla_missed'")}
      ELSE d.missing AND ${isInAlert('w.id', "'missing_upstream'")} END AS alerted
  ) told
  WHERE w.id = ${id}
  ORDER BY alerted DESC, i.state = 'failed' DESC, i.blocked DESC, d.upstream_id LIMIT 1)`;

const LINKS: Statement = {
  name: 'links_to_roots',
  text: `
  WITH RECURSIVE above AS (
    SELECT start.id, up.* FROM unnest($1::bigint[]) AS start (id), LATERAL ${worstUpstream('start.id')} up
    UNION SELECT above.next, up.* FROM above, LATERAL ${worstUpstream('above.next')} up
  )
  SELECT /* not null */ id, next, upstream_id AS "taskId", (SELECT name FROM task WHERE id = upstream_id) AS task, alerted AS "isAlerted"
  FROM above LIMIT $2`,
};

/** Gives the root of each instance, or nothing for one that waits for no upstream. */
export async function findRoots(tx: Tx, ids: number[]): Promise<(id: number) => Root | undefined> {
  const rows = await tx.run<Link>(LINKS, [ids, ids.length + MAX_DIAGNOSED_INSTANCES]);
  const links = new Map<number | null, Link>(rows.map((link) => [link.id, link]));
  return (id) => {
    const path = new Set<Link>();
    for (let link = links.get(id); link && !path.has(link); link = links.get(link.next)) path.add(link);
    const top = [...path].at(-1);
    // The root is cached for every instance on the path, so that others on this chain need not walk it again.
    for (const link of path) links.set(link.id, top!);
    return top;
  };
}
