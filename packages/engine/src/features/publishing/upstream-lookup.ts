import type { Actor } from '@daywheel/core/actor';
import type { Dependency } from '@daywheel/core/definition/task';
import { addToGroup } from '@daywheel/core/group-by';
import { type Message, msg, sentences } from '@daywheel/core/messages/message';
import { suggestion } from '@daywheel/core/suggestion';
import { once } from 'es-toolkit/function/once';
import type { Queryable } from '../../database/connection';
import { type Candidate, type Scope, taskIdsOf } from './candidates';
import type { Offer, Overlay } from './overlay';
import { type Meaning, OldNames } from './renames/old-names';
import { byHand, inferredOffers } from './tables/inferred';
import { TagHolders } from './tags';

const upstreamIdsOf = ({ current }: Candidate): number[] => taskIdsOf(current?.upstreams ?? []);

/** The dependencies that are to be looked up. */
export const rulesOf = ({ isBystander, next }: Candidate): Dependency[] =>
  isBystander ? [] : (next.definition.depends_on ?? []);

/** The tasks of the plan, and the published tasks that the candidates name and that the actor may see. */
async function loadOffers(
  db: Queryable,
  overlay: Overlay,
  project: Scope,
  candidates: Candidate[],
  actor: Actor,
  named: string[],
): Promise<Map<string, Offer>> {
  const offers = new Map<string, Offer>();
  for (const offer of overlay.tasks.values()) offers.set(offer.path, offer);
  const rules = candidates.flatMap(rulesOf);
  const paths = new Set(named.filter((path) => !offers.has(path)));
  const outputs = new Set(rules.flatMap(({ output }) => output ?? []));
  const stored = await db.query<Offer>(
    `WITH named AS (
       SELECT t.id FROM unnest($1::text[]) path JOIN project p ON p.name = split_part(path, '/', 1)
       JOIN task t ON t.project_id = p.id AND t.name = split_part(path, '/', 2)
       UNION SELECT task_id FROM version WHERE outputs && $2::text[] AND outputs <> '{}'
       UNION SELECT unnest($3::int[])
     )
     SELECT t.id AS "taskId", p.id AS "projectId", p.name || '/' || t.name AS path, t.state = 'offline' AS offline, v.outputs,
       '{}'::text[] AS tags, t.timeline->-1->'timing' AS timing
     FROM named JOIN task t USING (id) JOIN project p ON p.id = t.project_id JOIN version v ON v.id = t.version_id
     WHERE p.environment = $4`,
    [
      [...paths],
      [...outputs],
      candidates.flatMap((task) => (task.isBystander ? upstreamIdsOf(task) : [])),
      project.environment,
    ],
  );
  // A dependency that a task has already stays, whoever publishes it next.
  const kept = new Set(candidates.flatMap(upstreamIdsOf));
  for (const offer of stored) {
    const visible =
      offer.projectId === project.id || kept.has(offer.taskId) || actor.has('viewer', offer.projectId);
    if (visible && !offers.has(offer.path) && !overlay.tasks.has(offer.taskId)) offers.set(offer.path, offer);
  }
  return offers;
}

/** Looks a dependency up, giving the task that it names or what is wrong with it. */
function finderOver(
  offers: Map<string, Offer>,
  project: Scope,
  meaningOf: Lookup['meaningOf'],
): (rule: Dependency, dependent: Candidate) => Offer | (() => Message) {
  const writers = new Map<string, Offer[]>();
  for (const offer of offers.values()) {
    for (const output of offer.offline ? [] : offer.outputs) addToGroup(writers, output, offer);
  }
  const ownNames = (): string[] =>
    [...offers.values()]
      .filter(({ offline }) => !offline)
      .map(({ path }) => path.replace(`${project.name}/`, ''));

  return ({ task, output = '' }, dependent) => {
    if (task) {
      const missing = (): Message =>
        sentences(msg('no_such_upstream', { task }), suggestion(task, ownNames()));
      return meaningOf(task, dependent)?.offer ?? missing;
    }
    const all = writers.get(output) ?? [];
    const near = all.filter(({ projectId }) => projectId === project.id);
    const [only, ...others] = near.length > 0 ? near : all;
    if (!only) return () => sentences(msg('no_such_output', { output }), suggestion(output, writers.keys()));
    const names = [only, ...others].map(({ path }) => path).join(', ');
    return others.length === 0 ? only : () => msg('output_ambiguous', { output, tasks: names });
  };
}

export interface Lookup {
  find: ReturnType<typeof finderOver>;
  oldNames: OldNames;
  meaningOf: (reference: string, dependent?: Candidate) => Meaning | undefined;
  holders: TagHolders;
  /** Those of its upstreams that can be found. */
  offersOf: (candidate: Candidate) => Offer[];
}

export async function lookUpUpstreams(
  db: Queryable,
  overlay: Overlay,
  project: Scope,
  candidates: Candidate[],
  actor: Actor,
  alsoNamed: string[] = [],
): Promise<Lookup> {
  const references = [
    ...new Set(candidates.flatMap(rulesOf).flatMap(({ task }) => task ?? [])),
    ...alsoNamed,
  ];
  const oldNames = await OldNames.load(db, overlay, project, references);
  const paths = references.flatMap((reference) => oldNames.pathsFor(reference));
  const offers = await loadOffers(db, overlay, project, candidates, actor, paths);
  const requested = once(() => new Set(taskIdsOf(candidates)));
  const meaningOf: Lookup['meaningOf'] = (reference, dependent) =>
    oldNames.choose(reference, offers, ({ taskId }) => requested().has(taskId), dependent);
  const find = finderOver(offers, project, meaningOf);
  const resolving = candidates.filter(({ isBystander }) => !isBystander);
  const holders = await TagHolders.load(db, overlay, project, resolving);
  const byId = once(() => new Map([...offers.values()].map((offer) => [offer.taskId, offer])));
  const offersOf = (candidate: Candidate): Offer[] =>
    (candidate.isBystander
      ? byHand(candidate.current!.upstreams).map(({ taskId }) => byId().get(taskId)!)
      : rulesOf(candidate)
          .flatMap((rule) =>
            rule.auto ? [] : rule.tag === undefined ? [find(rule, candidate)] : holders.of(rule.tag),
          )
          .filter((found): found is Offer => typeof found !== 'function' && found.taskId !== candidate.taskId)
    ).concat(inferredOffers(overlay, candidate.taskId));
  return { find, oldNames, meaningOf, holders, offersOf };
}
