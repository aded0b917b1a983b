import { includesRole, type Role } from '@daywheel/core/actor';
import type { Me } from '@daywheel/core/api/accounts';
import type { EnvironmentView } from '@daywheel/core/api/environments';
import type { ProjectView } from '@daywheel/core/api/projects';
import { PROD } from '@daywheel/core/environment';
import { createContext, use } from 'react';
import { environment } from './environment';
import { useTerms } from './i18n/terms';

interface Session {
  me: Me;
  /** In the page's environment. */
  projects: ProjectView[];
  environments: EnvironmentView[];
}

export const SessionContext = createContext<Session | null>(null);
export const ProjectContext = createContext<ProjectView | null>(null);

export function useMe(): Me {
  return use(SessionContext)!.me;
}

export function useProjects(): ProjectView[] {
  return use(SessionContext)!.projects;
}

export function useEnvironments(): EnvironmentView[] {
  return use(SessionContext)!.environments;
}

/** The environment's name for a title, or nothing for someone who has only prod. */
export function environmentToName(environments: EnvironmentView[] = []): string | undefined {
  return environment !== PROD || environments.length > 1 ? environment : undefined;
}

/** The project in the address. */
export function useProject(): ProjectView {
  return use(ProjectContext)!;
}

/** Why the user may not do what takes this role, here or in the named project, or null if they may. */
export function useRoleRefusal(needed: Role, project?: string): string | null {
  const terms = useTerms();
  const current = useProject().name;
  const role = useProjects().find(({ name }) => name === (project ?? current))?.role;
  return includesRole(role, needed) ? null : terms.needsRole(terms.role[needed]);
}
