type Search = Record<string, string | number | string[] | undefined>;

function inProject(project: string, segments: (string | number)[], search: Search = {}): string {
  const path = ['projects', project, ...segments].map(encodeURIComponent).join('/');
  const pairs = Object.entries(search).flatMap(([name, value]) =>
    [value ?? []].flat().map((item) => [name, String(item)]),
  );
  return pairs.length > 0 ? `/${path}?${new URLSearchParams(pairs)}` : `/${path}`;
}

/** Every address in the console. */
export const paths = {
  today: (project: string): string => inProject(project, []),
  timeline: (project: string): string => inProject(project, ['timeline']),
  instances: (project: string, filter?: Search): string => inProject(project, ['instances'], filter),
  held: (project: string): string => inProject(project, ['instances'], { held: 'true' }),
  instance: (project: string, id: number): string => inProject(project, ['instances', id]),
  tasks: (project: string, filter?: Search): string => inProject(project, ['tasks'], filter),
  task: (project: string, task: string): string => inProject(project, ['tasks', task]),
  tables: (project: string, search?: string): string => inProject(project, ['tables'], { search }),
  table: (project: string, id: string): string => inProject(project, ['tables', id]),
  codeSearch: (project: string, search?: string): string => inProject(project, ['code'], { search }),
  newTask: (project: string): string => inProject(project, ['new-task']),
  editTask: (project: string, task: string): string => inProject(project, ['develop', task]),
  comparison: (project: string, task: string, base: number, version: number): string =>
    inProject(project, ['develop', task], { version, base }),
  backfill: (project: string, id: number): string => inProject(project, ['backfills', id]),
  newBackfill: (
    project: string,
    start?: { task: string; alongWith?: string[]; from?: string; to?: string; downstream?: 'all' },
  ): string => inProject(project, ['backfills', 'new'], start),
  request: (project: string, id: number): string => inProject(project, ['requests', id]),
  settings: (project: string, section: string): string => inProject(project, ['settings', section]),
  /** A page of the navigation, such as `alerts`. */
  section: (project: string, path: string): string => inProject(project, path.split('/').filter(Boolean)),
};
