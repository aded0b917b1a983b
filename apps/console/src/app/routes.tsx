import type { RouteObject } from 'react-router';
import { Crash, NotFound } from './dead-ends';
import { Frame } from './frame';
import { Home } from './home';
import { SignedIn } from './signed-in';

/** The pages under /projects/:project. Each is loaded when it is first visited. */
const pages: RouteObject[] = [{ path: '*', Component: NotFound }];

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
