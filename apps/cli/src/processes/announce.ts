import { type Fields, labelFor, widthOf } from '../client/print';
import { t } from '../language';
import type { StoreUrls } from '../launcher/stores';

export function describeQueue({ redisUrl }: StoreUrls): string {
  return redisUrl ? t('queue_in_redis') : t('queue_in_postgres');
}

/** Written in one piece, so that whoever waits for the first line finds the rest. */
export function announce(headline: string, facts: Fields): void {
  const padded = (label: string): string => label + ' '.repeat(Math.max(1, 9 - widthOf(label)));
  const lines = Object.entries(facts).flatMap(([name, value]) =>
    value ? `  ${padded(labelFor(name))}${value}` : [],
  );
  console.log([headline, ...lines].join('\n'));
}
