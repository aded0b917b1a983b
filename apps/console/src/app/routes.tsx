import type { RouteObject } from 'react-router';
import { TodayPage } from '../features/today/today-page';
import { Crash, NotFound } from '../ui/dead-ends';
import { Frame } from './frame';
import { Home } from './home';
import { SignedIn } from './signed-in';

/** The pages under /projects/:project. All but the first screen are loaded when they are visited. */
const pages: RouteObject[] = [
  { index: true, Component: TodayPage },
  {
    path: 'timeline',
    lazy: async () => ({ Component: (await import('../features/forecast/timeline-page')).TimelinePage }),
  },
  {
    path: 'instances',
    lazy: async () => ({ Component: (await import('../features/instances/instances-page')).InstancesPage }),
  },
  {
    path: 'instances/:instanceId',
    lazy: async () => ({ Component: (await import('../features/instance/instance-page')).InstancePage }),
  },
  {
    path: 'tasks',
    lazy: async () => ({ Component: (await import('../features/tasks/tasks-page')).TasksPage }),
  },
  {
    path: 'tasks/:task',
    lazy: async () => ({ Component: (await import('../features/tasks/task-page')).TaskPage }),
  },
  {
    path: 'develop',
    lazy: async () => ({ Component: (await import('../features/develop/develop-page')).DevelopPage }),
  },
  {
    path: 'develop/:task',
    lazy: async () => ({ Component: (await import('../features/develop/editor-page')).EditorPage }),
  },
  {
    path: 'new-task',
    lazy: async () => ({ Component: (await import('../features/develop/new-task-page')).NewTaskPage }),
  },
  {
    path: 'backfills',
    lazy: async () => ({ Component: (await import('../features/backfills/backfills-page')).BackfillsPage }),
  },
  {
    path: 'backfills/new',
    lazy: async () => ({
      Component: (await import('../features/backfills/new-backfill-page')).NewBackfillPage,
    }),
  },
  {
    path: 'backfills/:backfillId',
    lazy: async () => ({ Component: (await import('../features/backfills/backfill-page')).BackfillPage }),
  },
  {
    path: 'alerts',
    lazy: async () => ({ Component: (await import('../features/alerts/alerts-page')).AlertsPage }),
  },
  {
    path: 'workers',
    lazy: async () => ({ Component: (await import('../features/workers/workers-page')).WorkersPage }),
  },
  {
    path: 'settings/:section?',
    lazy: async () => ({ Component: (await import('../features/settings/settings-page')).SettingsPage }),
  },
  { path: '*', Component: NotFound },
];

export const routes: RouteObject[] = [
  {
    Component: SignedIn,
    ErrorBoundary: Crash,
    HydrateFallback: () => null,
    children: [
      { index: true, Component: Home },
      { path: 'projects/:project', Component: Frame, children: [{ ErrorBoundary: Crash, children: pages }] },
      { path: '*', Component: NotFound },
    ],
  },
];
