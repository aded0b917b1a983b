import type { ComponentType } from 'react';

/** The pages under /projects/:project, each loaded when it is visited. Today is not among them: it comes with the frame. */
export const PAGES: Record<string, () => Promise<ComponentType>> = {
  timeline: async () => (await import('../features/forecast/timeline-page')).TimelinePage,
  instances: async () => (await import('../features/instances/instances-page')).InstancesPage,
  'instances/:instanceId': async () => (await import('../features/instance/instance-page')).InstancePage,
  tasks: async () => (await import('../features/tasks/tasks-page')).TasksPage,
  'tasks/:task': async () => (await import('../features/tasks/task-page')).TaskPage,
  tables: async () => (await import('../features/tables/tables-page')).TablesPage,
  'tables/:table': async () => (await import('../features/tables/table-page')).TablePage,
  code: async () => (await import('../features/tables/code-search-page')).CodeSearchPage,
  develop: async () => (await import('../features/develop/develop-page')).DevelopPage,
  'develop/:task': async () => (await import('../features/develop/editor-page')).EditorPage,
  'new-task': async () => (await import('../features/develop/new-task-page')).NewTaskPage,
  backfills: async () => (await import('../features/backfills/backfills-page')).BackfillsPage,
  'backfills/new': async () => (await import('../features/backfills/new-backfill-page')).NewBackfillPage,
  'backfills/:backfillId': async () => (await import('../features/backfills/backfill-page')).BackfillPage,
  trends: async () => (await import('../features/trends/trends-page')).TrendsPage,
  alerts: async () => (await import('../features/alerts/alerts-page')).AlertsPage,
  requests: async () => (await import('../features/approvals/requests-page')).RequestsPage,
  'requests/:requestId': async () => (await import('../features/approvals/request-page')).RequestPage,
  workers: async () => (await import('../features/workers/workers-page')).WorkersPage,
  'settings/:section?': async () => (await import('../features/settings/settings-page')).SettingsPage,
};

function matches(path: string, segments: string[]): boolean {
  const parts = path.split('/');
  const fits = (part: string, at: number): boolean =>
    segments[at] === undefined ? part.endsWith('?') : part.startsWith(':') || part === segments[at];
  return segments.length <= parts.length && parts.every(fits);
}

/** Starts to load the code for an address before the router exists. A failure is reported when the page is shown. */
export function preloadPage(pathname: string, search: string): void {
  const segments = pathname.split('/').filter(Boolean).slice(2);
  const [route, load] = Object.entries(PAGES).find(([path]) => matches(path, segments)) ?? [];
  const showsGraph = route === 'tables/:table' || new URLSearchParams(search).get('view') === 'graph';
  void Promise.allSettled([load?.(), showsGraph && import('../graph/canvas')]);
}
