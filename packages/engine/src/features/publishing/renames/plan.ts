// Which stored task each task of a request is, when some have new names.
import type { Rename } from '@daywheel/core/api/publish-preview';
import { type FormerName, oldNamesOf } from '@daywheel/core/definition/former-names';
import type { TaskState } from '@daywheel/core/lifecycle/states';
import { MAX_NAME_LENGTH, MAX_PROBLEMS } from '@daywheel/core/limits';
import { type Message, msg } from '@daywheel/core/messages/message';
import { type Problem, Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../../database/connection';
import { loadTasks, type Scope, type TaskToPublish } from '../candidates';
import type { PublishRequest } from '../request';

export interface Move extends Rename {
  taskId: number;
}

export interface Renames {
  /** Those of the request, each with the name under which it is stored. */
  tasks: TaskToPublish[];
  moves: Move[];
  /** The moves of drafts and offline tasks, which get a name and no version. */
  unpublished: (Move & { version: number; isDisplaced: boolean })[];
  /** Old names that these tasks never had here. Once they are noted, a later task may take them and is left alone. */
  noted: { name: string; oldNames: string[] }[];
  notes: Problem[];
}

interface Stored {
  taskId: number;
  name: string;
  state: TaskState;
  version: number;
  formerNames: FormerName[] | null;
}

interface Claim {
  name: string;
  oldNames: string[];
  /** Absent if only the name changes. */
  task?: TaskToPublish;
  /** It is asked for now, and is not a line that may have stood in a file for years. */
  isAsked: boolean;
}

const isOnline = ({ state }: Stored): boolean => state === 'scheduling' || state === 'paused';

const problemOf = ({ name, task }: Claim, message: Message): Problem => ({
  message,
  task: name,
  file: task?.source,
  line: task?.line,
});

function claimsOf({ tasks, renames = [] }: PublishRequest): Claim[] {
  const asked = new Map(renames.map(({ from, to }) => [to, from]));
  const claims: Claim[] = [];
  for (const task of tasks) {
    const { name, renamedFrom } = task;
    const from = asked.get(name);
    asked.delete(name);
    const oldNames = (from === undefined ? renamedFrom : [from])?.filter((old) => old !== name);
    if (oldNames?.length) claims.push({ name, oldNames, task, isAsked: from !== undefined });
  }
  for (const [name, from] of asked) if (from !== name) claims.push({ name, oldNames: [from], isAsked: true });
  return claims;
}

function loadStored(db: Queryable, projectId: number, claims: Claim[]): Promise<Stored[]> {
  return db.query(
    `SELECT t.id AS "taskId", t.name, t.state, t.former_names AS "formerNames",
       coalesce((SELECT number FROM version WHERE id = t.version_id), 0) AS version
     FROM task t WHERE t.id IN (
       SELECT id FROM task WHERE project_id = $1 AND name = ANY($2::text[])
       UNION SELECT id FROM task WHERE project_id = $1 AND former_names IS NOT NULL) ORDER BY t.id`,
    [projectId, claims.flatMap(({ name, oldNames }) => [name, ...oldNames])],
  );
}

/** Gives each claim the stored task that it takes. A claim that has been carried out before takes none. */
function settle(
  claims: Claim[],
  stored: Stored[],
  given: Set<string>,
  { problems, notes }: Record<'problems' | 'notes', Problem[]>,
): Map<Stored, Claim> {
  const byName = new Map(stored.map((task) => [task.name, task]));
  const byOldName = new Map(stored.flatMap((task) => oldNamesOf(task.formerNames).map((old) => [old, task])));
  const isDone = ({ name, oldNames, isAsked }: Claim): boolean =>
    !isAsked && oldNamesOf(byName.get(name)?.formerNames).some((old) => oldNames.includes(old));
  const done = new Map(claims.filter(isDone).map((claim) => [claim.name, claim]));
  const open = claims.filter(({ name }) => !done.has(name));
  const taken = new Map<Stored, Claim>();
  const unmatched: Claim[] = [];
  const take = (claim: Claim, task: Stored): void => {
    const rival = taken.get(task);
    if (rival)
      problems.push(
        problemOf(claim, msg('rename_claimed_twice', { old: task.name, one: rival.name, other: claim.name })),
      );
    else taken.set(task, claim);
  };
  for (const claim of open) {
    const task = claim.oldNames.map((old) => byName.get(old)).find(Boolean);
    if (!task) {
      unmatched.push(claim);
      continue;
    }
    take(claim, task);
    // The entry that stood for this task now needs another, so its line counts again.
    const left = done.get(task.name);
    if (left) open.push(left);
    done.delete(task.name);
  }
  for (const claim of unmatched) {
    const { name, oldNames, isAsked } = claim;
    const holder = byName.get(name);
    const heir = oldNames.map((old) => byOldName.get(old)).find(Boolean);
    if (isAsked) problems.push(problemOf(claim, msg('rename_lacks_task', { old: oldNames[0]! })));
    else if (!heir || (holder && !taken.has(holder))) continue;
    else if (!given.has(heir.name) && !taken.has(heir)) take(claim, heir);
    else if (!holder) {
      const to = taken.get(heir)?.name ?? heir.name;
      notes.push(problemOf(claim, msg('rename_went_elsewhere', { name, old: oldNames[0]!, to })));
    }
  }
  return taken;
}

/** An offline task keeps its history under this name. Its id makes the name its own. */
function displacedName({ name, taskId }: Stored): string {
  const ending = `-old-${taskId}`;
  return name.slice(0, MAX_NAME_LENGTH - ending.length).replace(/\p{Cs}$/u, '') + ending;
}

/** An online task is renamed by publishing it again as it is. Gives the tasks that the request lacks for that. */
async function completeClaims(
  db: Queryable,
  taken: Map<Stored, Claim>,
  notes: Problem[],
): Promise<TaskToPublish[]> {
  const bare = new Map(
    [...taken]
      .filter(([task, claim]) => !claim.task && isOnline(task))
      .map(([{ taskId }, claim]) => [taskId, claim]),
  );
  if (bare.size === 0) return [];
  return (await loadTasks(db, 't.id = ANY($1::int[])', [[...bare.keys()]])).map(
    ({ taskId, name: old, current }) => {
      const claim = bare.get(taskId)!;
      const { definition, source: file } = current!;
      if (file) notes.push(problemOf(claim, msg('rename_in_file_too', { old, name: claim.name, file })));
      claim.task = { name: claim.name, definition };
      return claim.task;
    },
  );
}

/** Only reads. Refuses names that cannot be given. */
export async function planRenames(db: Queryable, project: Scope, request: PublishRequest): Promise<Renames> {
  const claims = claimsOf(request);
  const renames: Renames = { tasks: request.tasks, moves: [], unpublished: [], noted: [], notes: [] };
  if (claims.length === 0) return renames;
  const stored = await loadStored(db, project.id, claims);
  const byName = new Map(stored.map((task) => [task.name, task]));
  const given = new Set(request.tasks.map(({ name }) => name));
  const problems: Problem[] = [];
  const taken = settle(claims, stored, given, { problems, notes: renames.notes });

  const added = request.files ? [] : await completeClaims(db, taken, renames.notes);
  const storedAs = new Map<string, string | null>([...taken.keys()].map(({ name }) => [name, null]));
  const move = (
    { taskId, name, version }: Stored,
    to: string,
    isPublished: boolean,
    isDisplaced = false,
  ): void => {
    renames.moves.push({ taskId, from: name, to });
    if (!isPublished) renames.unpublished.push({ taskId, from: name, to, version, isDisplaced });
  };
  for (const [task, claim] of taken) {
    const names = { old: task.name, name: claim.name };
    const holder = byName.get(claim.name);
    if (!claim.task && isOnline(task)) problems.push(problemOf(claim, msg('rename_not_in_push', names)));
    if (holder && !taken.has(holder)) {
      if (holder.state === 'offline') move(holder, displacedName(holder), false, true);
      else
        problems.push(
          problemOf(claim, msg(isOnline(holder) ? 'rename_onto_task' : 'rename_onto_draft', names)),
        );
    }
    move(task, claim.name, claim.task !== undefined);
    storedAs.set(claim.name, task.name);
  }
  const displaced = renames.unpublished.filter(({ isDisplaced }) => isDisplaced).map(({ to }) => to);
  for (const name of displaced.length > 0 ? await namesInUse(db, project.id, displaced, given) : [])
    problems.push({ message: msg('task_exists', { name }) });
  if (problems.length > 0)
    throw new Refusal('invalid', msg('nothing_published'), problems.slice(0, MAX_PROBLEMS));

  for (const { name, oldNames } of claims) {
    const from = storedAs.has(name) ? storedAs.get(name)! : name;
    const known = [from, ...oldNamesOf(byName.get(from)?.formerNames)];
    const unknown = oldNames.filter((old) => !known.includes(old));
    if (unknown.length > 0) renames.noted.push({ name, oldNames: unknown });
  }
  renames.tasks = [...request.tasks, ...added].map((task) =>
    storedAs.has(task.name) ? { ...task, storedAs: storedAs.get(task.name) } : task,
  );
  return renames;
}

async function namesInUse(
  db: Queryable,
  projectId: number,
  names: string[],
  given: Set<string>,
): Promise<string[]> {
  const rows = await db.query<{ name: string }>(
    'SELECT name FROM task WHERE project_id = $1 AND name = ANY($2::text[])',
    [projectId, names],
  );
  return [...rows.map(({ name }) => name), ...names.filter((name) => given.has(name))];
}
