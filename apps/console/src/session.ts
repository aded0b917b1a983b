import { includesRole, type Role } from '@daywheel/core/actor';
import type { Me } from '@daywheel/core/api/accounts';
import type { ProjectView } from '@daywheel/core/api/projects';
import { createContext, use } from 'react';
import { useTerms } from './i18n/terms';

export const SessionContext = createContext<{ me: Me; projects: ProjectView[] } | null>(null);
export const ProjectContext = createContext<ProjectView | null>(null);

export function useMe(): Me {
  return use(SessionContext)!.me;
}

export function useProjects(): ProjectView[] {
  return use(SessionContext)!.projects;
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
