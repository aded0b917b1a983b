import type { Forecasts } from '@daywheel/engine/features/forecast/forecasts';

/** What the server was started with. Any provider can ask for it, as for the `Engine`. */
export class ServerSettings {
  /** Encrypts secrets: 32 bytes. */
  readonly secretKey!: Buffer;
  readonly forecasts!: Forecasts;
  /** The built console. Without it, only the API is served. */
  readonly consoleDir?: string;
  /** Where people reach the console, for the links in alerts. */
  readonly publicUrl?: string;
  /** The addresses of the proxies whose `X-Forwarded-*` headers are believed. */
  readonly trustProxy?: string;
}
