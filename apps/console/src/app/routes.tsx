import type { RouteObject } from 'react-router';
import { Crash, NotFound } from './dead-ends';
import { Frame } from './frame';
import { Home } from './home';
import { SignedIn } from './signed-in';

/** The pages under /projects/:project. Each is loaded when it is first visited. */
const pages: RouteObject[] = [
  {
    index: true,
    lazy: async () => ({ Component: (await import('../features/today/today-page')).TodayPage }),
  },
  {
    path: 'instances',
    lazy: async () => ({ Component: (await import('../features/instances/instances-page')).InstancesPage }),
  },
  {
    path: 'instances/:instanceId',
    lazy: async () => ({ Component: (await import('../features/instance/instance-page')).InstancePage }),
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
