import type { Actor } from '@daywheel/core/actor';
import { type Fault, problemOfFault } from '@daywheel/core/definition/fault';
import { hasAuto } from '@daywheel/core/definition/tables/auto';
import type { Dependency } from '@daywheel/core/definition/task';
import { mayNeedResolving, valueFaults } from '@daywheel/core/definition/value-faults';
import { addToGroup } from '@daywheel/core/group-by';
import { MAX_PROBLEMS } from '@daywheel/core/limits';
import { adviseOn } from '@daywheel/core/matching/advice';
import { about, type Message, msg, sentences } from '@daywheel/core/messages/message';
import { type Problem, Refusal } from '@daywheel/core/refusal';
import type { Timing } from '@daywheel/core/schedule/schedule';
import { suggestion } from '@daywheel/core/suggestion';
import { taskFileReader } from '@daywheel/workflow/paths';
import { memoize } from 'es-toolkit/function/memoize';
import { once } from 'es-toolkit/function/once';
import type { Queryable } from '../../database/connection';
import type { Upstream } from '../../database/entities/version';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { type Candidate, type Scope, taskIdsOf } from './candidates';
import { followSchedules } from './followed-schedules';
import type { Offer, Overlay } from './overlay';
import { type Meaning, OldNames } from './renames/old-names';
import { requiredIn } from './required-tasks';
import type { PublishRequest } from './request';
import { byHand, inferredOffers } from './tables/inferred';
import { TagHolders } from './tags';

/** Nobody reads more notes on old names than this. */
const MOST_NAME_NOTES = 50;

const upstreamIdsOf = ({ current }: Candidate): number[] => taskIdsOf(current?.upstreams ?? []);

/** The dependencies that are to be looked up. */
const rulesOf = ({ isBystander, next }: Candidate): Dependency[] =>
  isBystander ? [] : (next.definition.depends_on ?? []);

export function problemOf(
  { name, next, line }: Candidate,
  message: Message,
  path?: Problem['path'],
): Problem {
  return { message, task: name, file: next.source ?? undefined, line, path };
}

export function refuseIfAny(problems: Problem[]): void {
  if (problems.length > 0)
    throw new Refusal('invalid', msg('nothing_published'), problems.slice(0, MAX_PROBLEMS));
}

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

interface Lookup {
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

/** What one entry of `depends_on` comes to. */
interface Resolved {
  upstreams: Upstream[];
  refusal?: Message;
  notes: Message[];
}

const refused = (refusal: Message): Resolved => ({ upstreams: [], refusal, notes: [] });

/** Each kind of note names only the first task that it holds for. */
function linkTo(
  offers: Offer[],
  nameOf: (offer: Offer) => string,
  rule: Omit<Upstream, 'taskId'>,
  timing: Timing | null,
  now: number,
): Resolved {
  const resolved: Resolved = { upstreams: [], notes: [] };
  const said: Message[] = [];
  for (const upstream of offers) {
    if (upstream.offline) return refused(msg('upstream_offline', { task: upstream.path }));
    if (timing && !upstream.timing) return refused(msg('upstream_unscheduled', { task: upstream.path }));
    resolved.upstreams.push({ taskId: upstream.taskId, ...rule });
    if (!timing || !upstream.timing) continue;
    const advice = adviseOn(timing, upstream.timing, rule, now);
    if (advice.refusal) return refused(about(nameOf(upstream), advice.refusal));
    for (const note of advice.notes) {
      if (said.some(({ code }) => code === note.code)) continue;
      said.push(note);
      resolved.notes.push(about(nameOf(upstream), note));
    }
  }
  return resolved;
}

/** Tasks with one schedule that depend on a tag alike share the result, so it is worked out and held once. */
function tagResolver(
  holders: TagHolders,
  project: Scope,
  now: number,
): (candidate: Candidate, tag: string, rule: Omit<Upstream, 'taskId'>) => Resolved {
  const nameOf = ({ path }: Offer): string => path.slice(project.name.length + 1);
  const knownFor = memoize<(timing: Timing | null) => Map<string, Resolved>>(() => new Map());
  return ({ taskId, timing, next }, tag, rule) => {
    const known = knownFor(timing);
    const key = JSON.stringify([tag, rule, next.definition.tags?.includes(tag) && taskId]);
    if (known.has(key)) return known.get(key)!;
    const others = holders.of(tag).filter((offer) => offer.taskId !== taskId);
    if (others.length === 0) return refused(msg('no_such_tag', { tag }));
    const resolved = linkTo(others, nameOf, rule, timing, now);
    const onDemand = holders.passedOver.get(tag);
    if (onDemand && onDemand.taskId !== taskId)
      resolved.notes.push(msg('tag_passes_over', { task: nameOf(onDemand), tag }));
    known.set(key, resolved);
    return resolved;
  };
}

/** What can be seen only once outputs and tags stand for tasks. */
function problemsWithUpstreams(
  candidate: Candidate,
  upstreams: Upstream[],
  offers: () => Offer[],
  files: PublishRequest['files'],
  oldNames: OldNames,
): Problem[] {
  const { definition } = candidate.next;
  const ons =
    upstreams.some(({ on }) => on) && new Map(upstreams.map(({ taskId, on = 'success' }) => [taskId, on]));
  const mixed = ons && upstreams.find(({ taskId, on = 'success' }) => ons.get(taskId) !== on);
  if (mixed) {
    const task = offers().find(({ taskId }) => taskId === mixed.taskId)!.path;
    return [problemOf(candidate, msg('on_differs', { task }), ['depends_on'])];
  }
  // A task that only follows a tag must not keep another from leaving it.
  if (!files && definition === candidate.current?.definition) return [];
  if (!mayNeedResolving(definition)) return [];
  return valueFaultsOf(candidate, offers, files, oldNames).map((fault) => ({
    ...problemOf(candidate, fault.message),
    ...problemOfFault(fault),
  }));
}

function valueFaultsOf(
  { next: { definition, source }, project }: Candidate,
  offers: () => Offer[],
  files: PublishRequest['files'],
  oldNames: OldNames,
): Fault[] {
  return valueFaults(definition, files && taskFileReader(files, source), {
    project: project.name,
    paths: () => offers().map(({ path }) => path),
    oldPaths: () => offers().flatMap(({ path }) => oldNames.oldPathsOf(path)),
  });
}

function notesOnNames(
  { oldNames, meaningOf, offersOf }: Lookup,
  candidates: Candidate[],
  required: ReturnType<typeof requiredIn>,
  files: PublishRequest['files'],
): Problem[] {
  const noteOn = (reference: string, dependent?: Candidate): Message[] => {
    const meaning = meaningOf(reference, dependent);
    const note = meaning && oldNames.noteOn(reference, meaning);
    return note ? [note] : [];
  };
  const notes: Problem[] = required.flatMap(({ reference, ...place }) =>
    noteOn(reference).map((message) => ({ ...place, message: about('require>', message) })),
  );
  for (const task of candidates.filter((candidate) => rulesOf(candidate).length > 0)) {
    if (notes.length >= MOST_NAME_NOTES) break;
    const messages = [
      ...rulesOf(task).flatMap((rule) => (rule.task ? noteOn(rule.task, task) : [])),
      ...oldNames.notesOnValues(
        task,
        once(() => offersOf(task)),
        files,
      ),
    ];
    for (const message of messages) notes.push(problemOf(task, about(task.name, message)));
  }
  return notes.slice(0, MOST_NAME_NOTES);
}

/** Fills in each candidate's upstreams, or refuses. Returns notes on them, by task id. */
export async function resolveUpstreams(
  db: Snapshot,
  now: number,
  overlay: Overlay,
  project: Scope,
  candidates: Candidate[],
  { actor, files, tasks }: Pick<PublishRequest, 'actor' | 'files' | 'tasks'>,
): Promise<Map<number, Message[]>> {
  const required = requiredIn({ files, tasks });
  const references = required.map(({ reference }) => reference);
  const lookup = await lookUpUpstreams(db, overlay, project, candidates, actor, references);
  const { find, oldNames, holders, offersOf } = lookup;
  const excess = holders.findExcess(db, candidates);
  if (excess) refuseIfAny([problemOf(...excess, ['depends_on'])]);
  const resolveTag = tagResolver(holders, project, now);
  const resolve = (candidate: Candidate, { task, output, tag, ...rule }: Dependency): Resolved => {
    if (tag !== undefined) return resolveTag(candidate, tag, rule);
    const upstream = find({ task, output }, candidate);
    if (typeof upstream === 'function') return refused(upstream());
    if (output !== undefined && upstream.projectId !== project.id) overlay.foreignOutputs.add(output);
    return linkTo([upstream], () => task ?? output!, rule, candidate.timing, now);
  };
  const problems: Problem[] = [];
  const notes = new Map<number, Message[]>();
  for (const { candidate, refusal, note } of followSchedules(overlay, candidates, offersOf)) {
    if (refusal) problems.push(problemOf(candidate, refusal, ['schedule']));
    if (note) addToGroup(notes, candidate.taskId, note);
  }

  for (const candidate of candidates) {
    const inferred = overlay.inferred.get(candidate.taskId)?.upstreams ?? [];
    if (candidate.isBystander) {
      candidate.next.upstreams = byHand(candidate.current!.upstreams).concat(inferred);
      continue;
    }
    const upstreams: Upstream[] = [];
    for (const [at, dependency] of rulesOf(candidate).entries()) {
      if (problems.length >= MAX_PROBLEMS) break;
      if (dependency.auto) continue;
      const resolved = resolve(candidate, dependency);
      if (resolved.refusal) problems.push(problemOf(candidate, resolved.refusal, ['depends_on', at]));
      for (const upstream of resolved.upstreams) upstreams.push(upstream);
      for (const note of resolved.notes) addToGroup(notes, candidate.taskId, note);
    }
    if (upstreams.length + inferred.length > 0 && !candidate.timing)
      addToGroup(notes, candidate.taskId, msg('runs_only_on_demand'));
    if (upstreams.length > 0 && problems.length < MAX_PROBLEMS)
      problems.push(
        ...problemsWithUpstreams(candidate, upstreams, () => offersOf(candidate), files, oldNames),
      );
    // What is inferred may not have a publish refused, but a default would hide a misspelt name for good.
    if (hasAuto(candidate.next.definition))
      for (const { message } of valueFaultsOf(candidate, () => offersOf(candidate), files, oldNames).slice(
        0,
        1,
      ))
        addToGroup(notes, candidate.taskId, message);
    // A copy has no room to grow, which is most of a short list's memory.
    candidate.next.upstreams = upstreams.concat(inferred);
  }
  refuseIfAny(problems);
  if (oldNames.hasAny) overlay.nameNotes.push(...notesOnNames(lookup, candidates, required, files));
  return notes;
}
