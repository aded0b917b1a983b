import { uniqBy } from 'es-toolkit/array/uniqBy';
import type { Calendars } from '../calendar/working-days';
import { findCycle } from '../definition/cycles';
import { hasAuto } from '../definition/tables/auto';
import type { PlacedTables } from '../definition/tables/named-tables';
import { TableLinks } from '../definition/tables/table-links';
import { TagLinkCount } from '../definition/tag-links';
import type { Dependency, NamedTask } from '../definition/task';
import { addToGroup } from '../group-by';
import { adviseOn } from '../matching/advice';
import { about, type Message, msg, sentences } from '../messages/message';
import { type Problem, Refusal } from '../refusal';
import { followedTiming, leaderAmong, NOT_YET_FOLLOWED, upstreamsFirst } from '../schedule/follow';
import { ownSchedule, Schedule, type Timing, timingOf } from '../schedule/schedule';
import { suggestion } from '../suggestion';

/** A folder's tasks, seen without a server. */
export interface Folder {
  tasks: NamedTask[];
  defaultZone: string;
  /** The project that they are meant for, so that `project/task` is found among them too. */
  project?: string;
  /** For any other calendar that a task names, Monday to Friday stand in. */
  calendars?: Calendars;
  /** What the tasks read and write, by their names. */
  tables?: Map<string, PlacedTables>;
}

export interface LinkedTask extends NamedTask {
  timing: Timing | null;
  /** One for each entry of `depends_on`. It has no upstreams if they are outside the folder. */
  links: { dependency: Dependency; upstreams: LinkedTask[] }[];
}

export function linkTasks(folder: Folder, now: number): { tasks: LinkedTask[]; notes: Problem[] } {
  const tasks = linkByHand(folder);
  const followers = tasks.filter(({ definition }) => definition.schedule === 'upstream');
  let notes = linkByTables(tasks, folder, now);
  followSchedules(followers);
  // Whether two schedules match is known only now.
  if (followers.length > 0) notes = linkByTables(tasks, folder, now);
  return { tasks, notes };
}

/** Fills in what `auto` stands for, and gives the notes on that and on missing dependencies. */
function linkByTables(tasks: LinkedTask[], { tables }: Folder, now: number): Problem[] {
  if (!tables?.size) return [];
  const ids = new Map(tasks.map((task, id) => [task, id]));
  const byHand = ({ links }: LinkedTask): number[] =>
    links.flatMap(({ dependency, upstreams }) =>
      dependency.auto ? [] : upstreams.map((task) => ids.get(task)!),
    );
  const users = tasks.flatMap(({ name, timing, definition }, id) => {
    const own = tables.get(name);
    // One that follows a task outside the folder has some schedule.
    const known = timing ?? (definition.schedule ? NOT_YET_FOLLOWED : null);
    return own ? { id, project: '', name, timing: known, isAuto: hasAuto(definition), ...own } : [];
  });
  const fixed = new Map(tasks.map((task, id) => [id, byHand(task)]));
  const links = new TableLinks(
    { writers: users, fixed, now },
    users.filter(({ isAuto }) => isAuto),
  );
  for (const user of users) if (!user.isAuto) links.noteMissing(user);
  for (const [id, inferred] of links.inferred)
    tasks[id]!.links.find(({ dependency }) => dependency.auto)!.upstreams = inferred.map(
      ({ writer }) => tasks[writer.id]!,
    );
  return links.notes.map(({ reader, message }) => ({
    ...placeOf(tasks[reader.id]!),
    message: about(reader.name, message),
  }));
}

function linkByHand({ tasks, defaultZone, project, calendars }: Folder): LinkedTask[] {
  const linked = tasks.map((task): LinkedTask => ({
    ...task,
    timing:
      task.definition.schedule === 'upstream'
        ? NOT_YET_FOLLOWED
        : timingOf(task.definition, defaultZone, calendars),
    links: [],
  }));
  const byName = new Map(linked.map((task) => [task.name, [task]]));
  const byOutput = new Map<string, LinkedTask[]>();
  for (const task of linked) {
    for (const old of task.renamedFrom ?? []) if (!byName.has(old)) byName.set(old, [task]);
  }
  if (project) for (const [name, task] of Array.from(byName)) byName.set(`${project}/${name}`, task);
  for (const task of linked) {
    for (const output of task.definition.outputs ?? []) addToGroup(byOutput, output, task);
  }
  const byTag = holdersOfTags(linked);
  const holders = (tag: string, task: LinkedTask): LinkedTask[] => {
    const all = byTag.get(tag) ?? [];
    return task.definition.tags?.includes(tag) ? all.filter((other) => other !== task) : all;
  };
  for (const task of linked) {
    task.links = (task.definition.depends_on ?? []).map((dependency) => ({
      dependency,
      upstreams:
        dependency.tag === undefined
          ? ((dependency.task ? byName.get(dependency.task) : byOutput.get(dependency.output ?? '')) ?? [])
          : holders(dependency.tag, task),
    }));
  }
  return linked;
}

/** One that follows a task outside the folder is left without a timing. */
function followSchedules(followers: LinkedTask[]): void {
  const upstreamsOf = ({ links }: LinkedTask): LinkedTask[] => links.flatMap(({ upstreams }) => upstreams);
  const isKnown = ({ dependency, upstreams }: LinkedTask['links'][number]): boolean =>
    (dependency.auto ?? upstreams.length > 0) && upstreams.every(({ timing }) => timing);
  for (const task of upstreamsFirst(followers, upstreamsOf)) {
    const leader = task.links.every(isKnown) ? leaderAmong(upstreamsOf(task)) : undefined;
    task.timing = leader ? followedTiming(leader.timing!) : null;
  }
}

/** The scheduled tasks that have each tag. Refuses if the dependencies on them are too many. */
function holdersOfTags(tasks: LinkedTask[]): Map<string, LinkedTask[]> {
  const byTag = new Map<string, LinkedTask[]>();
  for (const task of tasks) {
    if (task.timing) for (const tag of task.definition.tags ?? []) addToGroup(byTag, tag, task);
  }
  const links = new TagLinkCount((tag) => byTag.get(tag)?.length ?? 0);
  for (const task of tasks) {
    const message = links.add(task.definition);
    if (message)
      throw new Refusal('invalid', msg('problems_in_files', { count: 1 }), [{ ...placeOf(task), message }]);
  }
  return byTag;
}

/** The calendars that tasks name, and that are not given. */
export function unknownCalendars({ tasks, calendars }: Folder): string[] {
  const names = new Set(tasks.flatMap(({ definition }) => ownSchedule(definition.schedule)?.calendar ?? []));
  return [...names].filter((name) => !calendars?.has(name));
}

/** Looking for a likely spelling reads every name, so it is done for the first few only. */
const MAX_SUGGESTIONS = 20;

/** What can be said of a folder's dependencies without a server. Those that leave it are checked at the push. */
export function checkLinks(folder: Folder, now: number): { problems: Problem[]; notes: Problem[] } {
  const { tasks, notes } = linkTasks(folder, now);
  const problems: Problem[] = [];
  const unknown = new Set(unknownCalendars(folder));
  const isKnown = (timing: Timing | null): timing is Timing =>
    timing !== null && !unknown.has(timing.schedule.calendar ?? '');
  let outside = 0;
  for (const task of tasks) {
    const waits = task.links.some(({ dependency, upstreams }) => !dependency.auto || upstreams.length > 0);
    if (!waits && task.definition.schedule === 'upstream')
      notes.push({
        ...placeOf(task),
        path: ['schedule'],
        message: about(task.name, msg('auto_follows_nothing')),
      });
    if (waits && !task.definition.schedule)
      notes.push({ ...placeOf(task), path: ['depends_on'], message: msg('runs_only_on_demand') });
    task.links.forEach(({ dependency, upstreams }, index) => {
      if (dependency.auto) return;
      const name = dependency.task ?? dependency.output ?? `#${dependency.tag}`;
      const here = (message: Message): Problem => ({
        ...placeOf(task),
        path: ['depends_on', index],
        message: about(`depends_on ${name}`, message),
      });
      const [found] = dependency.task ? upstreams : [];
      if (found && found.name !== name.split('/').at(-1))
        notes.push(here(msg('old_name_used', { old: name, name: found.name })));
      if (upstreams.length === 0 && dependency.tag !== undefined)
        notes.push(here(msg('upstream_outside_folder')));
      else if (upstreams.length === 0) {
        const hint =
          outside++ < MAX_SUGGESTIONS
            ? suggestion(
                name,
                tasks.map((other) => other.name),
              )
            : undefined;
        notes.push(here(sentences(msg('upstream_outside_folder'), hint)));
      }
      if (task.definition.schedule && upstreams.some(({ definition }) => !definition.schedule))
        problems.push(here(msg('upstream_needs_schedule')));
      for (const timing of distinctTimings(upstreams)) {
        if (!isKnown(timing) || !isKnown(task.timing)) continue;
        const advice = adviseOn(task.timing, timing, dependency, now);
        if (advice.refusal) problems.push(here(advice.refusal));
        notes.push(...advice.notes.map(here));
      }
    });
  }
  return { problems: [...cycleProblems(tasks), ...problems], notes };
}

/** The tasks of a tag tend to have one schedule, of which a thing is said once. */
function distinctTimings(tasks: LinkedTask[]): (Timing | null)[] {
  const timings = tasks.map(({ timing }) => timing);
  return timings.length > 1 ? uniqBy(timings, (timing) => timing && Schedule.of(timing).key) : timings;
}

function placeOf({ name, source, line }: NamedTask): Omit<Problem, 'message'> {
  return { task: name, file: source, line };
}

function cycleProblems(tasks: LinkedTask[]): Problem[] {
  const cycle = findCycle(new Map(tasks.map((task) => [task, task.links.flatMap((link) => link.upstreams)])));
  if (!cycle?.[0]) return [];
  const hint = cycle.length === 2 ? msg('wait_for_own_run') : undefined;
  const path = cycle.map((task) => task.name).join(' → ');
  return [
    {
      ...placeOf(cycle[0]),
      path: ['depends_on'],
      message: sentences(msg('dependencies_form_cycle', { path }), hint),
    },
  ];
}
