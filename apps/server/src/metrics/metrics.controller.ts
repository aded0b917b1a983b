import { PROD } from '@daywheel/core/environment';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { Project } from '@daywheel/engine/database/entities/project';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { OutsideApi } from '../http/endpoint';
import type { Metrics } from './metrics';

@Controller()
export class MetricsController {
  private readonly metrics = new Map<string, Promise<Metrics>>();

  constructor(private readonly engine: Engine) {}

  /** No label names a project or a task, so an account with no role at all may scrape. */
  @Get('metrics')
  @OutsideApi('signed_in')
  async scrape(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    const metrics = await this.metricsOf(reply.request.caller!.environment);
    const text = await metrics.scrape();
    reply.type(metrics.contentType).header('cache-control', 'no-store');
    return text;
  }

  private async metricsOf(environment: string): Promise<Metrics> {
    if (environment !== PROD && !(await this.engine.orm.manager.existsBy(Project, { environment })))
      throw new Refusal('not_found', msg('no_such_environment', { environment }));
    const metrics =
      this.metrics.get(environment) ??
      import('./metrics').then(({ Metrics }) => new Metrics(this.engine, environment));
    this.metrics.set(environment, metrics);
    return metrics;
  }
}
