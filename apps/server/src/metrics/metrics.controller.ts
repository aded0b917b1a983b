import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { OutsideApi } from '../http/endpoint';
import type { Metrics } from './metrics';

@Controller()
export class MetricsController {
  private metrics: Promise<Metrics> | undefined;

  constructor(private readonly engine: Engine) {}

  /** No label names a project or a task, so an account with no role at all may scrape. */
  @Get('metrics')
  @OutsideApi('signed_in')
  async scrape(@Res({ passthrough: true }) reply: FastifyReply): Promise<string> {
    this.metrics ??= import('./metrics').then(({ Metrics }) => new Metrics(this.engine));
    const metrics = await this.metrics;
    const text = await metrics.scrape();
    reply.type(metrics.contentType).header('cache-control', 'no-store');
    return text;
  }
}
