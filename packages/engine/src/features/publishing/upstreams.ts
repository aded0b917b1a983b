import { type Fault, problemOfFault } from '@daywheel/core/definition/fault';
import { hasAuto } from '@daywheel/core/definition/tables/auto';
import type { Dependency } from '@daywheel/core/definition/task';
import { mayNeedResolving, valueFaults } from '@daywheel/core/definition/value-faults';
import { addToGroup } from '@daywheel/core/group-by';
import { MAX_PROBLEMS } from '@daywheel/core/limits';
import { adviseOn } from '@daywheel/core/matching/advice';
import { about, type Message, msg } from '@daywheel/core/messages/message';
import type { Problem } from '@daywheel/core/refusal';
import type { Timing } from '@daywheel/core/schedule/schedule';
import { taskFileReader } from '@daywheel/workflow/paths';
import { memoize } from 'es-toolkit/function/memoize';
import type { Upstream } from '../../database/entities/version';
import type { Snapshot } from '../../runtime/changes/snapshot';
import type { Candidate, Scope } from './candidates';
import { followSchedules } from './followed-schedules';
import type { Offer, Overlay } from './overlay';
import { problemOf, refuseIfAny } from './problems';
import { notesOnNames } from './renames/notes';
import type { OldNames } from './renames/old-names';
import { requiredIn } from './required-tasks';
import type { PublishRequest } from './request';
import { byHand } from './tables/inferred';
import type { TagHolders } from './tags';
import { lookUpUpstreams, rulesOf } from './upstream-lookup';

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

/** Fills in each candidate's upstreams, or refuses. Returns notes on them, by task id, and on the old names used. */
export async function resolveUpstreams(
  db: Snapshot,
  now: number,
  overlay: Overlay,
  project: Scope,
  candidates: Candidate[],
  { actor, files, tasks }: Pick<PublishRequest, 'actor' | 'files' | 'tasks'>,
): Promise<{ notes: Map<number, Message[]>; nameNotes: Problem[] }> {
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
  return { notes, nameNotes: oldNames.hasAny ? notesOnNames(lookup, candidates, required, files) : [] };
}
