import type { DataDirectory } from './data-directory';
import { postgresUrl, startPostgres } from './postgres';
import { findRedis } from './programs';
import { redisSocket, startRedis } from './redis';
import type { Running } from './resident-process';

export interface StoreUrls {
  databaseUrl: string;
  /** Without one, the queue is kept in PostgreSQL. */
  redisUrl?: string;
}

export interface Stores extends Running {
  urls: StoreUrls;
}

export function givenRedis(url: string | undefined): string | undefined {
  return url === 'none' ? undefined : url;
}

/** Runs a private PostgreSQL and Redis in the directory, each unless the user has given their own. */
export async function startStores(directory: DataDirectory, given: Partial<StoreUrls>): Promise<Stores> {
  const redis = given.redisUrl === undefined ? findRedis() : undefined;
  const outcomes = await Promise.allSettled([
    redis === undefined ? undefined : startRedis(redis, directory),
    given.databaseUrl === undefined ? startPostgres(directory) : undefined,
  ]);
  const stop = async (): Promise<void> => {
    await Promise.all(
      outcomes.map(async (outcome) => outcome.status === 'fulfilled' && outcome.value?.stop()),
    );
  };
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) {
    await stop();
    throw failure.reason;
  }
  return {
    urls: {
      databaseUrl: given.databaseUrl ?? postgresUrl(directory),
      redisUrl: redis === undefined ? givenRedis(given.redisUrl) : redisSocket(directory),
    },
    stop,
  };
}
