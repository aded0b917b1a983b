import { PROD } from '@daywheel/core/environment';
import { Refusal } from '@daywheel/core/refusal';
import { MINUTE } from '@daywheel/core/time/duration';
import { requestChange } from '../../runtime/changes/request';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import { closeRequests } from '../publishing/approval/stored-request';
import { PUBLISHED_STAMP } from '../publishing/stamp';

interface Unchecked {
  id: number;
  project: string;
  projectId: number;
  stamp: string;
}

const UNCHECKED = `WITH stamped AS MATERIALIZED (
    SELECT id, name, concat_ws(' ', ${PUBLISHED_STAMP}, archived_at,
      (SELECT sum(hashint8extended(change_id, 0)) FROM variable WHERE project_id = p.id)) AS stamp
    FROM project p WHERE id IN (SELECT project_id FROM publish_request WHERE state = 'waiting'))
  SELECT r.id, p.name AS project, p.id AS "projectId", /* not null */ stamp FROM stamped p JOIN publish_request r ON r.project_id = p.id
  WHERE state = 'waiting' AND checked_against IS DISTINCT FROM stamp ORDER BY r.id LIMIT 1`;

/** Other refusals may pass, as when its author gets a role back. */
const isLasting = ({ kind, detail }: Refusal): boolean =>
  kind === 'invalid' || detail.code === 'request_outdated' || detail.code === 'project_is_archived';

async function isOutdated(engine: Engine, { id, project, projectId }: Unchecked): Promise<boolean> {
  // It brings the libraries that read task files.
  const { approveChange } = await import('./approve');
  const nobody = {
    actor: { name: '', environment: PROD, has: () => false },
    hasLocalToken: false,
    tokenIssuer: null,
  };
  try {
    await requestChange(engine, approveChange, { ...nobody, id, project, projectId, dryRun: true });
    return false;
  } catch (error) {
    if (error instanceof Refusal) return isLasting(error);
    // One that cannot be planned must not keep the others from being checked.
    engine.log.error({ err: error, requestId: id }, 'a request for approval could not be checked');
    return false;
  }
}

/** Previews one waiting request whose project has changed, and closes it if it can no longer be approved. */
export async function closeOutdated(engine: Engine): Promise<boolean> {
  const [request] = await engine.query<Unchecked>(UNCHECKED);
  if (!request) return false;
  const { id, stamp } = request;
  if (await isOutdated(engine, request))
    await engine.transact((tx) => closeRequests(tx, [id], { state: 'outdated' }));
  else await engine.query('UPDATE publish_request SET checked_against = $2 WHERE id = $1', [id, stamp]);
  return true;
}

export const outdatedRequestsDuty: Duty = {
  name: 'outdated requests',
  every: MINUTE,
  wakeOn: 'duties',
  run: async (engine) => ((await closeOutdated(engine)) ? 0 : undefined),
};
