import { setTimeout as delay } from 'node:timers/promises';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { OutsideApi } from '../http/endpoint';
import { isWritable } from './writable';

const PATIENCE_MS = 2000;

@Controller()
export class HealthController {
  constructor(private readonly engine: Engine) {}

  @Get('healthz')
  @OutsideApi('open')
  alive(): { status: 'ok' } {
    return { status: 'ok' };
  }

  /** Ready means that requests can be accepted. The queue is not checked, since tasks still run without it. */
  @Get('readyz')
  @OutsideApi('open')
  async ready(@Res({ passthrough: true }) reply: FastifyReply): Promise<Record<string, string>> {
    const [database, queue] = await Promise.all([
      check(isWritable(this.engine)),
      check(this.engine.queue.isWorking()),
    ]);
    reply.status(database === 'ok' ? 200 : 503);
    return { status: database === 'ok' && queue !== 'ok' ? 'degraded' : database, database, queue };
  }
}

async function check(probe: Promise<boolean>): Promise<'ok' | 'unavailable'> {
  const passed = await Promise.race([probe.catch(() => false), delay(PATIENCE_MS, false, { ref: false })]);
  return passed ? 'ok' : 'unavailable';
}
