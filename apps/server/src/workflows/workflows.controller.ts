import type { StepList, WorkflowCheck } from '@daywheel/core/api/workflows';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { listSteps } from '@daywheel/engine/features/steps/list';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint } from '../http/endpoint';

const STEPS = 'GET /instances/:instanceId/steps';
const CHECK = 'POST /workflows/check';

@Controller()
export class WorkflowsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(STEPS)
  steps({ params, query }: Call<typeof STEPS>): Promise<Untranslated<StepList>> {
    return listSteps(this.engine, params.instanceId, query);
  }

  @Endpoint(CHECK)
  async check({ body }: Call<typeof CHECK>): Promise<Untranslated<WorkflowCheck>> {
    const { readTypedWorkflow } = await import('@daywheel/workflow/typed-workflow');
    const { problems, notes, definition } = readTypedWorkflow(body.text);
    return { problems, notes, definition };
  }
}
