import type { RouteObject } from 'react-router';
import { TodayPage } from '../features/today/today-page';
import { Crash, NotFound } from '../ui/dead-ends';
import { Frame } from './frame';
import { Home } from './home';
import { PAGES } from './pages';
import { SignedIn } from './signed-in';

const pages: RouteObject[] = [
  { index: true, Component: TodayPage },
  ...Object.entries(PAGES).map(([path, load]) => ({ path, lazy: { Component: load } })),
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
