import { closeByHand } from '@daywheel/engine/features/alerts/close';
import { retryDelivery } from '@daywheel/engine/features/alerts/deliver';
import { countAlerts, listAlerts, listDeliveries } from '@daywheel/engine/features/alerts/list';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller } from '@nestjs/common';
import { type Answer, type Call, Endpoint } from '../http/endpoint';
import { toPage } from '../http/paging';

const LIST = 'GET /projects/:project/alerts';
const COUNT = 'GET /projects/:project/alert-count';
const CLOSE = 'POST /projects/:project/alerts/close';
const DELIVERIES = 'GET /projects/:project/alerts/:alertId/deliveries';
const RETRY = 'POST /projects/:project/deliveries/:deliveryId/retry';

@Controller()
export class AlertsController {
  constructor(private readonly engine: Engine) {}

  @Endpoint(LIST)
  async list({ project, query }: Call<typeof LIST>): Answer<typeof LIST> {
    const alerts = await listAlerts(this.engine, project.id, { ...query, limit: query.limit + 1 });
    return toPage(
      alerts,
      query.limit,
      (alert) => alert,
      ({ id }) => id,
    );
  }

  @Endpoint(COUNT)
  count({ project }: Call<typeof COUNT>): Answer<typeof COUNT> {
    return countAlerts(this.engine, project.id);
  }

  @Endpoint(CLOSE)
  close({ project, body, actor }: Call<typeof CLOSE>): Answer<typeof CLOSE> {
    return closeByHand(this.engine, project.id, body, actor.name);
  }

  @Endpoint(DELIVERIES)
  deliveries({ project, params }: Call<typeof DELIVERIES>): Answer<typeof DELIVERIES> {
    return listDeliveries(this.engine, project.id, params.alertId);
  }

  @Endpoint(RETRY)
  retry({ project, params }: Call<typeof RETRY>): Promise<void> {
    return retryDelivery(this.engine, project.id, params.deliveryId);
  }
}
