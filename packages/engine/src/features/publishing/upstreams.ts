import type { Actor } from '@daywheel/core/actor';
import type { Dependency } from '@daywheel/core/definition/task';
import { addToGroup } from '@daywheel/core/group-by';
import { MAX_PROBLEMS } from '@daywheel/core/limits';
import { adviseOn } from '@daywheel/core/matching/advice';
import { translate } from '@daywheel/core/messages/message';
import { type Problem, Refusal } from '@daywheel/core/refusal';
import type { Timing } from '@daywheel/core/schedule/schedule';
import { didYouMean } from '@daywheel/core/suggestion';
import type { Project } from '../../database/entities/project';
import type { Tx } from '../../lifecycle/tx';
import type { Candidate } from './candidates';

interface Offer {
  taskId: number;
  projectId: number;
  /** project/task */
  path: string;
  offline: boolean;
  outputs: string[];
  timing: Timing | null;
}

type Scope = Pick<Project, 'id' | 'name'>;

const pathOf = (reference: string, project: Scope): string =>
  reference.includes('/') ? reference : `${project.name}/${reference}`;

export function problemOf({ name, next, line }: Candidate, message: string, path?: Problem['path']): Problem {
  return { message, task: name, file: next.source ?? undefined, line, path };
}

export function refuseIfAny(problems: Problem[]): void {
  if (problems.length > 0)
    throw new Refusal('invalid', 'Nothing was published.', problems.slice(0, MAX_PROBLEMS));
}

/** The candidates themselves, and the published tasks that they name and that the actor may see. */
async function loadOffers(
  tx: Tx,
  project: Scope,
  candidates: Candidate[],
  actor: Actor,
): Promise<Map<string, Offer>> {
  const offers = new Map<string, Offer>();
  for (const { taskId, name, next, timing } of candidates) {
    const path = pathOf(name, project);
    const { outputs = [] } = next.definition;
    offers.set(path, {
      taskId,
      projectId: project.id,
      path,
      offline: false,
      outputs,
      timing,
    });
  }
  const rules = candidates.flatMap(({ next }) => next.definition.depends_on ?? []);
  const paths = new Set(
    rules.flatMap(({ task }) => (task ? [pathOf(task, project)] : [])).filter((path) => !offers.has(path)),
  );
  const outputs = new Set(rules.flatMap(({ output }) => output ?? []));
  const stored = await tx.query<Offer>(
    `WITH named AS (
       SELECT t.id FROM unnest($1::text[]) path JOIN project p ON p.name = split_part(path, '/', 1)
       JOIN task t ON t.project_id = p.id AND t.name = split_part(path, '/', 2)
       UNION SELECT task_id FROM version WHERE outputs && $2::text[] AND outputs <> '{}'
     )
     SELECT t.id AS "taskId", p.id AS "projectId", p.name || '/' || t.name AS path, t.state = 'offline' AS offline, v.outputs,
       t.timeline->-1->'timing' AS timing
     FROM named JOIN task t USING (id) JOIN project p ON p.id = t.project_id JOIN version v ON v.id = t.version_id`,
    [[...paths], [...outputs]],
  );
  // A dependency that a task has already stays, whoever publishes it next.
  const kept = new Set(
    candidates.flatMap(({ current }) => current?.upstreams.map(({ taskId }) => taskId) ?? []),
  );
  for (const offer of stored) {
    const visible =
      offer.projectId === project.id || kept.has(offer.taskId) || actor.has('viewer', offer.projectId);
    if (visible && !offers.has(offer.path)) offers.set(offer.path, offer);
  }
  return offers;
}

/** Looks a dependency up, giving the task that it names or what is wrong with it. */
function finderOver(
  offers: Map<string, Offer>,
  project: Scope,
): (rule: Dependency) => Offer | (() => string) {
  const writers = new Map<string, Offer[]>();
  for (const offer of offers.values()) {
    for (const output of offer.offline ? [] : offer.outputs) addToGroup(writers, output, offer);
  }
  const ownNames = (): string[] => [...offers.keys()].map((path) => path.replace(`${project.name}/`, ''));

  return ({ task, output = '' }) => {
    if (task) {
      const missing = (): string =>
        `There is no published task "${task}" that you can see. Publish it first, or in the same push.${didYouMean(task, ownNames())}`;
      return offers.get(pathOf(task, project)) ?? missing;
    }
    const all = writers.get(output) ?? [];
    const near = all.filter(({ projectId }) => projectId === project.id);
    const [only, ...others] = near.length > 0 ? near : all;
    if (!only) return () => `No task has the output "${output}".${didYouMean(output, writers.keys())}`;
    const names = [only, ...others].map(({ path }) => path).join(', ');
    return others.length === 0
      ? only
      : () => `Several tasks have the output "${output}": ${names}. Name the task instead.`;
  };
}

/** Fills in each candidate's upstreams, or refuses. Returns notes on them, by task id. */
export async function resolveUpstreams(
  tx: Tx,
  project: Scope,
  candidates: Candidate[],
  actor: Actor,
): Promise<Map<number, string[]>> {
  const find = finderOver(await loadOffers(tx, project, candidates, actor), project);
  const problems: Problem[] = [];
  const notes = new Map<number, string[]>();

  await tx.map(candidates, (candidate) => {
    const { timing } = candidate;
    const { definition, upstreams } = candidate.next;
    const own: string[] = [];
    notes.set(candidate.taskId, own);
    for (const [at, { task, output, ...rule }] of (definition.depends_on ?? []).entries()) {
      const refuse = (message: string): number =>
        problems.push(problemOf(candidate, message, ['depends_on', at]));
      if (problems.length >= MAX_PROBLEMS) break;
      const upstream = find({ task, output });
      if (typeof upstream === 'function') refuse(upstream());
      else if (upstream.offline) refuse(`${upstream.path} is offline. Publish it again first.`);
      else if (!upstream.timing) refuse(`${upstream.path} has no schedule, so there is nothing to wait for.`);
      else {
        upstreams.push({ taskId: upstream.taskId, ...rule });
        if (!timing) continue;
        const advice = adviseOn(timing, upstream.timing, rule, tx.now);
        if (advice.refusal) refuse(`${task ?? output}: ${translate(advice.refusal, 'en')}`);
        own.push(...advice.notes.map((note) => `${task ?? output}: ${translate(note, 'en')}`));
      }
    }
  });
  refuseIfAny(problems);
  return notes;
}
