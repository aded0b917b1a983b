import { MINUTE } from '@daywheel/core/time/duration';
import { Durations } from './durations';
import { type Forecast, makeForecast } from './forecast';
import type { Source } from './source';

/** A forecast is reused for this many times as long as it took to make, and far longer while nothing changes. */
const BUSY_REST = 20;
const QUIET_REST = 300;
/** A reader waits for a new forecast if it takes fewer milliseconds than this, and otherwise gets the old one. */
const QUICK = 200;

interface Made {
  forecast: Forecast;
  /** Both in real milliseconds, unlike the engine's clock. */
  cost: number;
  doneAt: number;
}

/** Keeps the one forecast that a process's readers and its warnings share. */
export class Forecaster {
  readonly durations: Durations;
  private made: Made | undefined;
  private making: Promise<Forecast> | undefined;
  private hasChanged = false;

  constructor(private readonly source: Source) {
    this.durations = new Durations(source);
    source.signals.on('changed', () => (this.hasChanged = true));
  }

  /** Waits for a new forecast if one is due. */
  async latest(): Promise<Forecast> {
    return this.made && !this.isDue(this.made) ? this.made.forecast : this.renew();
  }

  /** For a person: a quick forecast is made afresh, and a slow one is served old while the next is made. */
  async read(): Promise<Forecast> {
    const { made } = this;
    if (!made) return this.latest();
    if (made.cost < QUICK) return hasRested(made, BUSY_REST) ? this.renew() : made.forecast;
    this.latest().catch((err: unknown) =>
      this.source.log.error({ err }, 'the forecast could not be renewed'),
    );
    return made.forecast;
  }

  private isDue(made: Made): boolean {
    const now = this.source.clock.now();
    if (this.hasChanged || now >= made.forecast.holdsUntil) return hasRested(made, BUSY_REST);
    // A signal may have been lost, and a worker's lease runs out without one.
    return now >= made.forecast.at + MINUTE && hasRested(made, QUIET_REST);
  }

  private renew(): Promise<Forecast> {
    this.making ??= this.make().finally(() => (this.making = undefined));
    return this.making;
  }

  private async make(): Promise<Forecast> {
    const began = performance.now();
    this.hasChanged = false;
    const forecast = await makeForecast(this.source, this.durations).catch((error: unknown) => {
      this.hasChanged = true;
      throw error;
    });
    const doneAt = performance.now();
    this.made = { forecast, cost: costOf(forecast, doneAt - began), doneAt };
    return forecast;
  }
}

/**
 * The cost is capped by the forecast's size. Any further time was spent waiting for a busy machine, and should not
 * delay the next forecast.
 */
function costOf({ jobs }: Forecast, took: number): number {
  return Math.min(took, 20 + jobs.length / 20);
}

function hasRested({ cost, doneAt }: Made, times: number): boolean {
  return performance.now() - doneAt >= cost * times;
}
