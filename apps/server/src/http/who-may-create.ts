import { PROD } from '@daywheel/core/environment';
import { MAX_OWN_ENVIRONMENTS } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Project } from '@daywheel/engine/database/entities/project';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { readProjectLimits } from '@daywheel/engine/scheduling/dispatch/project-limits';
import type { Caller } from '../auth/caller';

// A limit is a site administrator's, and holds in one environment. So a team must not get places by adding one.

/**
 * Given a project's rows so far. Its admin in prod may add a copy, which gets none of prod's secrets. Where only a
 * limit stands in their way, this throws, so that they are told.
 */
export async function mayCreate(engine: Engine, caller: Caller, namesakes: Project[]): Promise<boolean> {
  if (caller.siteAdmin) return true;
  const original = namesakes.find(({ environment }) => environment === PROD);
  if (!original || !caller.hasInAnyEnvironment('admin', original.id)) return false;
  if (namesakes.some(({ environment }) => environment === caller.environment)) return true;
  const limits = await readProjectLimits(engine);
  const { name } = original;
  if (namesakes.some(({ id }) => limits.has(id)))
    throw new Refusal('forbidden', msg('limited_project_needs_site_admin', { name }));
  if (namesakes.length >= MAX_OWN_ENVIRONMENTS)
    throw new Refusal('forbidden', msg('too_many_environments', { name, count: namesakes.length }));
  return true;
}

/** Its admin in prod could otherwise add it again, without the limit. */
export async function requireMayDelete(engine: Engine, caller: Caller, project: Project): Promise<void> {
  if (caller.siteAdmin || project.environment === PROD) return;
  if ((await readProjectLimits(engine)).has(project.id))
    throw new Refusal('forbidden', msg('limited_project_needs_site_admin', { name: project.name }));
}
