import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import { EmptyState } from '../ui/empty-state';
import { AccountMenu } from './account-menu';
import { useMessages } from './messages';
import { paths } from '../paths';
import { useLastProject } from '../preferences';
import { useProjects } from '../session';

export function Home(): ReactNode {
  const t = useMessages();
  const projects = useProjects();
  const last = useLastProject();
  const project = projects.find(({ name }) => name === last) ?? projects[0];
  if (project) return <Navigate to={paths.today(project.name)} replace />;
  return <EmptyState title={t.noProjects} hint={t.noProjectsHint} action={<AccountMenu />} />;
}
