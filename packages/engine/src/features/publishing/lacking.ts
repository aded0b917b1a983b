import { connectionsOf } from '@daywheel/core/definition/connections';
import { filledTexts } from '@daywheel/core/definition/filled-texts';
import { policyOf } from '@daywheel/core/definition/policy';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import { needsWorker } from '@daywheel/core/definition/task-contents';
import { addToGroup, groupsByKey } from '@daywheel/core/group-by';
import { MAX_PROBLEMS } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { connectionPartOf } from '@daywheel/core/parameters/connection-parts';
import { secretNames } from '@daywheel/core/parameters/render';
import type { Problem } from '@daywheel/core/refusal';
import { taskFileReader } from '@daywheel/workflow/paths';
import { codeReachedBy } from '@daywheel/workflow/reading/reached-code';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { TAKES_WORK } from '../../scheduling/dispatch/workers';
import { readBundles } from './bundles';
import type { Candidate, Content, Scope, TaskToPublish } from './candidates';
import { readsFiles } from './variable-users';

const TASKS_NAMED = 10;
const HOST = /\bhost['"]? *:/;
const ONE_MAIL_SERVER = 'one mail server';

type Need = 'connection' | 'secret' | 'channel' | 'pool';

// Each gives the kind and the name with a space between.
const SETTINGS = `SELECT kind || ' ' || name AS need FROM project_credential WHERE project_id = $1
  UNION ALL SELECT 'channel ' || name FROM channel WHERE project_id = $1
  UNION ALL SELECT '${ONE_MAIL_SERVER}' FROM project_credential WHERE project_id = $1 AND settings->>'type' = 'smtp' HAVING count(*) = 1`;

/** Operators that use a connection without the task listing it, and what else each can make do with. */
const OPERATORS = [
  { use: /\bpg>/, connection: 'pg', instead: ['secret pg.host'], takesHost: true },
  { use: /\bmail>/, connection: 'mail', instead: ['secret mail.host', ONE_MAIL_SERVER], takesHost: true },
  { use: /\btd(_[a-z_]{1,20})?>/, connection: 'td', instead: ['secret td.apikey'], takesHost: false },
];

function connectionsOfSteps(code: string, met: Set<string | null>): string[] {
  return OPERATORS.filter(
    ({ use, instead, takesHost }) =>
      use.test(code) && !instead.some((need) => met.has(need)) && !(takesHost && HOST.test(code)),
  ).map(({ connection }) => connection);
}

function needsOf({ definition, source }: Content, files: ProjectFiles, met: Set<string | null>): string[] {
  const steps = definition.workflow ? [...codeReachedBy(definition.workflow, files)].join('\n') : '';
  const connections = [...connectionsOf(definition), ...(steps ? connectionsOfSteps(steps, met) : [])];
  const needs = connections.map((name) => `connection ${name}`);
  for (const name of definition.notify ?? []) needs.push(`channel ${name}`);
  const texts = filledTexts(definition, taskFileReader(files, source)).map(({ text }) => text);
  const withSecrets = [...texts, steps].flatMap((text) => (text?.includes('secret:') ? text : []));
  for (const name of secretNames(withSecrets)) if (!connectionPartOf(name)) needs.push(`secret ${name}`);
  return needs;
}

function noteOn(kind: Need, name: string, environment: string, users: string[]): Problem {
  const items = users.slice(0, TASKS_NAMED);
  const tasks = msg('list_and_more', { items, more: users.length - items.length });
  return { message: msg(`lacks_${kind}`, { name, environment, tasks }) };
}

/** A note for each connection, secret and channel that these tasks use and the project does not have. It may be set afterwards. */
export async function noteLacking(
  snapshot: Snapshot,
  { id, environment }: Scope,
  tasks: Candidate[],
  pushed: ProjectFiles | undefined,
): Promise<Problem[]> {
  if (tasks.length === 0) return [];
  const bundles = tasks.map(({ next }) => (!pushed && readsFiles(next) ? next.bundleHash : null));
  // Their files may be large.
  if (bundles.some(Boolean)) snapshot.weigh(Infinity);
  const filesOf = await readBundles(snapshot, bundles);
  const met = new Set(
    (await snapshot.query<{ need: string | null }>(SETTINGS, [id])).map(({ need }) => need),
  );
  const lacking = new Map<string, string[]>();
  for (const [at, { name, next }] of tasks.entries())
    for (const need of new Set(needsOf(next, pushed ?? filesOf(bundles[at]!), met)))
      if (!met.has(need)) addToGroup(lacking, need, name);
  return [...lacking].slice(0, MAX_PROBLEMS).map(([need, names]) => {
    const kind = need.slice(0, need.indexOf(' ')) as Need;
    return noteOn(kind, need.slice(kind.length + 1), environment, names);
  });
}

/** A note for each pool of these tasks that has no worker. */
export async function noteEmptyPools(
  snapshot: Snapshot,
  { environment }: Scope,
  tasks: TaskToPublish[],
): Promise<Problem[]> {
  const byPool = groupsByKey(
    tasks.filter(({ definition }) => needsWorker(definition)),
    ({ definition }) => policyOf(definition).pool,
  );
  const served = await snapshot.query<{ pool: string }>(
    `SELECT DISTINCT pool FROM worker w WHERE ${TAKES_WORK}`,
  );
  for (const { pool } of served) byPool.delete(pool);
  return [...byPool].slice(0, MAX_PROBLEMS).map(([pool, users]) =>
    noteOn(
      'pool',
      pool,
      environment,
      users.map(({ name }) => name),
    ),
  );
}
