import type { StoreUrls } from '../launcher/stores';

export function describeQueue({ redisUrl }: StoreUrls): string {
  return redisUrl ? 'queue in Redis' : 'no Redis, queue in PostgreSQL';
}

/** Written in one piece, so that whoever waits for the first line finds the rest. */
export function announce(headline: string, facts: Record<string, string | undefined>): void {
  const lines = Object.entries(facts).flatMap(([name, value]) =>
    value ? `  ${name.padEnd(9)}${value}` : [],
  );
  console.log([headline, ...lines].join('\n'));
}
