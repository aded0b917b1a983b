import { uniqBy } from 'es-toolkit';
import type { Listener, WorkQueue } from '../../runtime/queue/queue';

/** A connected worker, as its pool sees it. */
export interface Member {
  /** How many more attempts it could take, as of its last exchange. */
  room: number;
  /** It has been woken or is in an exchange, and so is about to use its room. */
  isBusy: boolean;
  /** Equal for workers that can run the same tasks. A message does not say which kind it is for, so it wakes one of each. */
  abilities: string;
  wake(): void;
}

/** Takes each pool's messages from the queue on behalf of the workers that are connected to this server. */
export class PoolListeners {
  private readonly pools = new Map<string, { members: Set<Member>; stop(): Promise<void> }>();

  constructor(private readonly queue: WorkQueue) {}

  /** Returns how to leave. */
  add(name: string, member: Member): () => Promise<void> {
    const pool = this.pools.get(name) ?? this.listen(name);
    pool.members.add(member);
    return async () => {
      if (!pool.members.delete(member) || pool.members.size > 0) return;
      this.pools.delete(name);
      await pool.stop();
    };
  }

  private listen(name: string) {
    const members = new Set<Member>();
    const withRoom = (): Member[] => [...members].filter(({ room }) => room > 0);
    const listener: Listener = {
      hasRoom: () => withRoom().length > 0,
      isWaiting: () => withRoom().some(({ isBusy }) => !isBusy),
      onHint: () => {
        const inTurn = withRoom().sort((a, b) => Number(a.isBusy) - Number(b.isBusy) || b.room - a.room);
        for (const member of uniqBy(inTurn, ({ abilities }) => abilities)) member.wake();
      },
    };
    const pool = { members, stop: this.queue.listen(name, listener) };
    this.pools.set(name, pool);
    return pool;
  }
}
