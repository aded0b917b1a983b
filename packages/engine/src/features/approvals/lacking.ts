import { connectionsOf } from '@daywheel/core/definition/connections';
import { filledTexts } from '@daywheel/core/definition/filled-texts';
import { policyOf } from '@daywheel/core/definition/policy';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import { needsWorker } from '@daywheel/core/definition/task-contents';
import { addToGroup } from '@daywheel/core/group-by';
import { MAX_PROBLEMS } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import type { Problem } from '@daywheel/core/refusal';
import { taskFileReader } from '@daywheel/workflow/paths';
import { codeReachedBy } from '@daywheel/workflow/reading/reached-code';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { TAKES_WORK } from '../../scheduling/dispatch/workers';
import { readBundles } from '../publishing/bundles';
import type { Scope, TaskToPublish } from '../publishing/candidates';

const TASKS_NAMED = 10;
const SECRET = /\$\{secret:([^\s{}]+)\}/g;
const HOST = /\bhost['"]? *:/;
const ONE_MAIL_SERVER = 'one mail server';

type Need = 'connection' | 'secret' | 'channel' | 'pool';

// Each gives the kind and the name with a space between.
const SETTINGS = `SELECT kind || ' ' || name AS need FROM project_credential WHERE project_id = $1
  UNION ALL SELECT 'channel ' || name FROM channel WHERE project_id = $1
  UNION ALL SELECT '${ONE_MAIL_SERVER}' FROM project_credential WHERE project_id = $1 AND settings->>'type' = 'smtp' HAVING count(*) = 1`;
const SERVED_POOLS = `SELECT DISTINCT 'pool ' || pool AS need FROM worker w WHERE ${TAKES_WORK}`;

async function needsMet(db: Snapshot, projectId: number): Promise<Set<string | null>> {
  const rows = await db.query<{ need: string | null }>(`${SETTINGS} UNION ALL ${SERVED_POOLS}`, [projectId]);
  return new Set(rows.map(({ need }) => need));
}

/** Operators that use a connection without the task listing it, and what else each can make do with. */
const OPERATORS = [
  { use: /\bpg>/, connection: 'pg', instead: ['secret pg.host'], takesHost: true },
  { use: /\bmail>/, connection: 'mail', instead: ['secret mail.host', ONE_MAIL_SERVER], takesHost: true },
  { use: /\btd(_for_each|_ddl)?>/, connection: 'td', instead: ['secret td.apikey'], takesHost: false },
];

function connectionsOfSteps(code: string, met: Set<string | null>): string[] {
  return OPERATORS.filter(
    ({ use, instead, takesHost }) =>
      use.test(code) && !instead.some((need) => met.has(need)) && !(takesHost && HOST.test(code)),
  ).map(({ connection }) => connection);
}

function* needsOf(
  { definition, source }: TaskToPublish,
  files: ProjectFiles,
  met: Set<string | null>,
): Generator<string> {
  const steps = definition.workflow ? [...codeReachedBy(definition.workflow, files)].join('\n') : '';
  for (const name of [...connectionsOf(definition), ...connectionsOfSteps(steps, met)])
    yield `connection ${name}`;
  for (const name of definition.notify ?? []) yield `channel ${name}`;
  if (needsWorker(definition)) yield `pool ${policyOf(definition).pool}`;
  const texts = filledTexts(definition, taskFileReader(files, source ?? null)).map(({ text }) => text);
  for (const text of [...texts, steps])
    for (const [, name] of text?.matchAll(SECRET) ?? []) yield `secret ${name}`;
}

/** A note for each thing that these tasks use and the project does not have. As with a push, it may be set afterwards. Every publish notes variables. */
export async function noteLacking(
  snapshot: Snapshot,
  { id, environment }: Scope,
  tasks: TaskToPublish[],
): Promise<Problem[]> {
  // Their files may be large.
  if (tasks.some(({ bundleHash }) => bundleHash)) snapshot.weigh(Infinity);
  const met = await needsMet(snapshot, id);
  const lacking = new Map<string, string[]>();
  const filesOf = await readBundles(
    snapshot,
    tasks.map(({ bundleHash }) => bundleHash ?? null),
  );
  for (const task of tasks)
    for (const need of new Set(needsOf(task, filesOf(task.bundleHash ?? null), met)))
      if (!met.has(need)) addToGroup(lacking, need, task.name);
  return [...lacking].slice(0, MAX_PROBLEMS).map(([need, names]) => {
    const kind = need.slice(0, need.indexOf(' ')) as Need;
    const items = names.slice(0, TASKS_NAMED);
    const users = msg('list_and_more', { items, more: names.length - items.length });
    return {
      message: msg(`lacks_${kind}`, { name: need.slice(kind.length + 1), environment, tasks: users }),
    };
  });
}
