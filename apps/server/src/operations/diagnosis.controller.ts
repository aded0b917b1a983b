import { localDate } from '@daywheel/core/time/zone';
import { attention } from '@daywheel/engine/features/diagnosis/attention';
import { blockedBy } from '@daywheel/engine/features/diagnosis/blocks';
import { dayOf } from '@daywheel/engine/features/diagnosis/day';
import { newerUpstream } from '@daywheel/engine/features/diagnosis/newer-upstream';
import { why } from '@daywheel/engine/features/diagnosis/why';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';

const WHY = 'GET /instances/:instanceId/why';
const BLOCKS = 'GET /instances/:instanceId/blocks';
const NEWER = 'GET /instances/:instanceId/newer-upstream';
const ATTENTION = 'GET /projects/:project/attention';

@Controller()
export class DiagnosisController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(WHY)
  why({ params, query, actor }: Call<typeof WHY>): Answer<typeof WHY> {
    return why(this.engine, params.instanceId, actor, query.fold);
  }

  @Endpoint(BLOCKS)
  blocks({ params, actor }: Call<typeof BLOCKS>): Answer<typeof BLOCKS> {
    return blockedBy(this.engine, params.instanceId, actor);
  }

  @Endpoint(NEWER)
  async newer({ params, actor }: Call<typeof NEWER>): Answer<typeof NEWER> {
    return { upstream: await newerUpstream(this.engine, params.instanceId, actor) };
  }

  @Endpoint(ATTENTION)
  attention({ project, query, actor }: Call<typeof ATTENTION>): Answer<typeof ATTENTION> {
    const date = query.date ?? localDate(this.engine.clock.now(), project.timezone);
    return attention(this.engine, dayOf(project, date), actor, query.fold);
  }
}
