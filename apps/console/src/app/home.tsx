import { PROD } from '@daywheel/core/environment';
import { type ReactNode, useEffect } from 'react';
import { Navigate } from 'react-router';
import { addressIn, environment } from '../environment';
import { Elsewhere } from '../features/environments/elsewhere';
import { EmptyState } from '../ui/empty-state';
import { AccountMenu } from './account-menu';
import { useMessages } from './messages';
import { paths } from '../paths';
import { useLastProject } from '../preferences';
import { useEnvironments, useProjects } from '../session';

export function Home(): ReactNode {
  const t = useMessages();
  const projects = useProjects();
  const last = useLastProject();
  const project = projects.find(({ name }) => name === last) ?? projects[0];
  const [first] = useEnvironments();
  // Someone with no role in prod lands in the first environment in which they have one.
  const landing = !project && environment === PROD ? first?.name : undefined;
  useEffect(() => {
    if (landing) location.replace(addressIn(landing, '/'));
  }, [landing]);
  if (project) return <Navigate to={paths.today(project.name)} replace />;
  if (first) return landing ? null : <Elsewhere />;
  return <EmptyState title={t.noProjects} hint={t.noProjectsHint} action={<AccountMenu />} />;
}
