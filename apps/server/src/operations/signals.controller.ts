import { signalAndRevive } from '@daywheel/engine/features/operations/after-signal';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';

const SIGNAL = 'POST /projects/:project/tasks/:task/signal';

@Controller()
export class SignalsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(SIGNAL)
  signal({ project, params, body, actor }: Call<typeof SIGNAL>): Answer<typeof SIGNAL> {
    return signalAndRevive(this.engine, { ...body, project, task: params.task, actor });
  }
}
