import { setTimeout as delay } from 'node:timers/promises';
import { logStoreFailingSince } from '@daywheel/engine/features/log-store/jobs';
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

  /** Ready means that requests can be accepted. Tasks still run without the queue or the log store. */
  @Get('readyz')
  @OutsideApi('open')
  async ready(@Res({ passthrough: true }) reply: FastifyReply): Promise<Record<string, string>> {
    const [database, queue, logStore] = await Promise.all([
      check(isWritable(this.engine)),
      check(this.engine.queue.isWorking()),
      this.engine.logStore && check(logStoreFailingSince(this.engine).then((since) => since === null)),
    ]);
    reply.status(database === 'ok' ? 200 : 503);
    const isDegraded = database === 'ok' && [queue, logStore].includes('unavailable');
    return { status: isDegraded ? 'degraded' : database, database, queue, ...(logStore && { logStore }) };
  }
}

async function check(probe: Promise<boolean>): Promise<'ok' | 'unavailable'> {
  const passed = await Promise.race([probe.catch(() => false), delay(PATIENCE_MS, false, { ref: false })]);
  return passed ? 'ok' : 'unavailable';
}
