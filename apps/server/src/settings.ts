import type { Forecasts } from '@daywheel/engine/features/forecast/forecasts';

/** Single sign-on with OpenID Connect. */
export interface SignOnSettings {
  /** As `URL.href` writes it. */
  issuer: string;
  clientId: string;
  clientSecret?: string;
  /** What the sign-in page calls the provider. */
  name: string;
  /** Where the provider sends people back to. */
  publicUrl: string;
  groupsClaim: string;
  /** More parameters for the provider's sign-in page, which may replace `scope`. */
  parameters: Record<string, string>;
  /** For how long sessions and tokens work on the provider's last answer. */
  trustFor: number;
  /** Passwords are switched off. */
  isOnlyWay: boolean;
}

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
  readonly signOn?: SignOnSettings;
}
