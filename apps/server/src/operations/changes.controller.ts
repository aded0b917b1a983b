import { CHANGE_KINDS } from '@daywheel/engine/features/change-kinds';
import { abandonChange, cancelChange, listChanges } from '@daywheel/engine/runtime/changes/control';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { storedKey } from '../http/request-key';

const CANCEL = 'POST /changes/:changeId/cancel';
const ABANDON = 'POST /changes/:changeId/abandon';

@Controller()
export class ChangesController {
  constructor(private readonly engine: Engine) {}

  @Endpoint('GET /changes')
  list({ actor, query }: Call<'GET /changes'>): Answer<'GET /changes'> {
    return listChanges(this.engine, actor, query.key && storedKey(actor, query.key));
  }

  @Endpoint(CANCEL)
  cancel({ actor, params }: Call<typeof CANCEL>): Answer<typeof CANCEL> {
    return cancelChange(this.engine, actor, params.changeId);
  }

  @Endpoint(ABANDON)
  abandon({ actor, params }: Call<typeof ABANDON>): Answer<typeof ABANDON> {
    return abandonChange(this.engine, actor, params.changeId, CHANGE_KINDS);
  }
}
