import type { Actor } from '@daywheel/core/actor';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Engine } from '../../runtime/engine';
import { closeRequests } from '../publishing/approval/stored-request';
import { findRequest, isAuthor, refuseIfClosed, type StoredRequest } from './requests';

interface TurningDown {
  id: number;
  projectId: number;
  actor: Actor;
  comment?: string;
}

/** An author withdraws a request, and anyone else rejects it. */
export function turnDown(
  engine: Engine,
  state: 'rejected' | 'withdrawn',
  { id, projectId, actor, comment }: TurningDown,
): Promise<StoredRequest> {
  return engine.transact(async (tx) => {
    const request = await findRequest(tx, projectId, id);
    refuseIfClosed(request);
    if (isAuthor(request, actor) !== (state === 'withdrawn'))
      throw new Refusal(
        'conflict',
        msg(state === 'withdrawn' ? 'only_author_withdraws' : 'author_withdraws'),
      );
    await closeRequests(tx, [id], { state, by: actor.name, comment });
    return findRequest(tx, projectId, id);
  });
}
