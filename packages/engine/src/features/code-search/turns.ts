import { Semaphore } from 'es-toolkit';
import type { Engine } from '../../runtime/engine';

/** A search may hold a connection for seconds, and every other request draws on the same few. */
const SEARCHES_AT_ONCE = 2;

interface Turns {
  room: Semaphore;
  /** The end of the last search in line, for each set of projects. */
  last: Map<string, Promise<unknown>>;
}

const turnsOf = new WeakMap<Engine, Turns>();

/** Searches of the same projects run one at a time, so that however many they are, they leave room for another's. */
export async function inTurn<T>(
  engine: Engine,
  projectIds: number[] | null,
  search: () => Promise<T>,
): Promise<T> {
  const turns: Turns = turnsOf.get(engine) ?? { room: new Semaphore(SEARCHES_AT_ONCE), last: new Map() };
  turnsOf.set(engine, turns);
  const run = async (): Promise<T> => {
    await turns.room.acquire();
    return search().finally(() => turns.room.release());
  };
  const key = String(projectIds);
  const result = (turns.last.get(key) ?? Promise.resolve()).then(run, run);
  turns.last.set(key, result);
  return result.finally(() => turns.last.get(key) === result && turns.last.delete(key));
}
