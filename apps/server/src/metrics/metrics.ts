import type { Engine } from '@daywheel/engine/runtime/engine';
import { Registry } from 'prom-client';
import { AttemptMetrics } from './attempt-metrics';
import { readGauges } from './gauges';

/**
 * Metrics are read from the database at each scrape, so any server reports on all workers, and dispatch does no
 * extra work. Attempts and alerts are one environment's, so that a failure in dev sets off no rule meant for prod.
 */
export class Metrics {
  private readonly attempts = new AttemptMetrics();
  readonly contentType = this.attempts.registry.contentType;
  private scraping: Promise<string> | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly environment: string,
  ) {}

  /** Scrapes that overlap share one reading, which also keeps them from counting an attempt twice. */
  scrape(): Promise<string> {
    this.scraping ??= this.read().finally(() => (this.scraping = undefined));
    return this.scraping;
  }

  private async read(): Promise<string> {
    await this.attempts.catchUp(this.engine, this.environment);
    return Registry.merge([
      this.attempts.registry,
      await readGauges(this.engine, this.environment),
    ]).metrics();
  }
}
