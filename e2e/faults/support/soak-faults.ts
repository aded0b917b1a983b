import { setTimeout as delay } from 'node:timers/promises';
import type { Cluster } from './cluster';
import type { Member } from './member';
import { randomFor } from './random';

export const SOAK_LEASE = '25s';
const PAST_THE_LEASE_MS = 37_000;

export interface Fault {
  name: string;
  /** Faults that share a target take turns; the others overlap. */
  targets: object[];
  strike(): Promise<unknown>;
}

const killed = (member: Member) => member.kill().then(() => member.start());

async function frozen(member: Member, duration: number) {
  member.freeze();
  await delay(duration);
  member.thaw();
}

async function cutOff(member: Member, duration: number) {
  member.cut();
  await delay(duration);
  member.mend();
}

/**
 * The first worker is never stopped, and the first server only early on, so that their memory tells of the whole run.
 */
export function soakFaults(cluster: Cluster): Fault[] {
  const { servers, workers, stores } = cluster;
  const random = randomFor('faults');
  const faults: Fault[] = [];
  const onMembers = (
    count: number,
    name: string,
    members: Member[],
    strike: typeof frozen | typeof killed,
    duration?: number,
  ) => {
    for (let n = 0; n < count; n++) {
      const [target, lasting] = [random.pick(members), duration ?? 200 + random.below(2000)];
      faults.push({ name, targets: [target], strike: () => strike(target, lasting) });
    }
  };
  const onStore = (count: number, name: string, target: object, strike: Fault['strike']) => {
    for (let n = 0; n < count; n++) faults.push({ name, targets: [target], strike });
  };
  const [postgres, redis] = [{}, {}];

  onMembers(14, 'worker killed', workers.slice(1), killed);
  onMembers(12, 'server killed', servers.slice(1), killed);
  onMembers(14, 'worker frozen', workers, frozen);
  onMembers(14, 'server frozen', servers, frozen);
  onMembers(6, 'worker cut off', workers, cutOff);
  onMembers(8, 'server cut off', servers, cutOff);
  onMembers(2, 'worker frozen past its lease', workers, frozen, PAST_THE_LEASE_MS);
  onMembers(2, 'worker cut off past its lease', workers, cutOff, PAST_THE_LEASE_MS);
  onMembers(2, 'server frozen past its lease', servers, frozen, 12_000);
  onStore(14, 'Redis wiped', redis, () => stores.wipeRedis());
  onStore(6, 'Redis restarted', redis, () => stores.restartRedis(() => delay(2000)));
  onStore(5, 'PostgreSQL restarted', postgres, () => stores.restartPostgres('SIGINT'));
  onStore(5, 'PostgreSQL crashed', postgres, () => stores.restartPostgres('SIGQUIT'));

  const order = new Map(faults.map((fault) => [fault, random.below(2 ** 30)]));
  const rolling = () => ({
    name: 'all servers restarted in turn',
    targets: servers,
    strike: () => cluster.restartServers(),
  });
  return faults
    .sort((a, b) => order.get(a)! - order.get(b)!)
    .toSpliced(12, 0, rolling())
    .toSpliced(1, 0, rolling());
}
