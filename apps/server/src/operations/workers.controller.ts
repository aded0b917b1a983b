import { msg } from '@daywheel/core/messages/message';
import { parseMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import { Engine } from '@daywheel/engine/runtime/engine';
import {
  listWorkerTokens,
  revokeWorkerToken,
  storeWorkerToken,
} from '@daywheel/engine/scheduling/dispatch/worker-tokens';
import { listWorkers, setDrained } from '@daywheel/engine/scheduling/dispatch/workers';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';

@Controller()
export class WorkersController {
  constructor(private readonly engine: Engine) {}

  @Endpoint('GET /workers')
  async workers({ actor }: Call<'GET /workers'>): Answer<'GET /workers'> {
    const workers = await listWorkers(this.engine, actor);
    return workers.map((worker) => ({
      ...worker,
      isolationGap: parseMessage(worker.isolationGap),
      containerGap: parseMessage(worker.containerGap),
    }));
  }

  @Endpoint('POST /workers/:workerId/drain')
  drain({ params }: Call<'POST /workers/:workerId/drain'>): Promise<void> {
    return setDrained(this.engine, params.workerId, true);
  }

  @Endpoint('POST /workers/:workerId/resume')
  resume({ params }: Call<'POST /workers/:workerId/resume'>): Promise<void> {
    return setDrained(this.engine, params.workerId, false);
  }

  @Endpoint('GET /worker-tokens')
  tokens(): Answer<'GET /worker-tokens'> {
    return listWorkerTokens(this.engine);
  }

  @Endpoint('POST /worker-tokens')
  async createToken({ actor, body }: Call<'POST /worker-tokens'>): Answer<'POST /worker-tokens'> {
    const { pool, name = pool } = body;
    const { id, token } = await storeWorkerToken(this.engine, { pool, name, createdBy: actor.name });
    const [created] = await listWorkerTokens(this.engine, id);
    return { ...created!, token };
  }

  @Endpoint('DELETE /worker-tokens/:tokenId')
  async revokeToken({ params: { tokenId: id } }: Call<'DELETE /worker-tokens/:tokenId'>): Promise<void> {
    if (!(await revokeWorkerToken(this.engine, id)))
      throw new Refusal('not_found', msg('no_such_worker_token', { id }));
  }
}
