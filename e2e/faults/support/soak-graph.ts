import { HOUR } from '@daywheel/core/time/duration';
import { times } from './cluster';
import type { Expected, Ledger } from './ledger';
import { randomFor } from './random';

const TASKS = 2000;
const SLOTS = times(10, (hour) => Date.parse('2030-03-02T00:00Z') + hour * HOUR);
const SCHEDULE = { cron: `0 0-${SLOTS.length - 1} 2 3 *` };
const RERUN = { times: 100, interval: '1s' };

/** The gate that opens when the last fault has passed. */
export const CALM = 'calm';

/** Ticks for several leases, deaf to SIGTERM, so that a rerun which starts before it is killed is seen beside it. */
const outlastLeases = (ledger: Ledger) =>
  `trap '' TERM; for n in $(seq 240); do ${ledger.isOpen(CALM)} && break; note tick; sleep 0.5; done`;

/** A random graph of 20,000 instances, and what is to hold for each. */
export function soakGraph(ledger: Ledger) {
  const random = randomFor('graph');
  const tasks: Record<string, object> = {};
  const expected = new Map<string, Expected>();
  const possibleUpstreams: string[] = [];

  for (let n = 0; n < TASKS; n++) {
    const name = `t${n}`;
    const isLong = n % 700 === 0;
    const isNever = !isLong && random.chance(0.1);
    const isFlaky = !isNever && random.chance(0.03);
    const onPrevious = !isLong && !isNever && random.chance(0.01);
    const upstreams =
      n < 200 ? [] : [...new Set(times(random.below(4), () => random.pick(possibleUpstreams)))];
    // A `never` instance that is lost stays failed, and a long one would leave the workers idle.
    if (!isNever && !isLong) possibleUpstreams.push(name);

    const onFirstAttempt = isLong ? outlastLeases(ledger) : isFlaky ? 'exit 1' : undefined;
    const body = [
      onFirstAttempt && `if ${ledger.isFirstAttempt}; then ${onFirstAttempt}; fi`,
      random.chance(0.3) && `sleep 0.${1 + random.below(4)}`,
      'echo "log of $attempt_id"',
    ];
    tasks[name] = {
      shell: ledger.script(body.filter(Boolean).join('\n')),
      schedule: SCHEDULE,
      depends_on: upstreams,
      depends_on_previous: onPrevious,
      rerun: isNever ? { mode: 'never' } : RERUN,
    };
    for (const [index, slot] of SLOTS.entries()) {
      const previous = onPrevious && index > 0 ? [`${name}@${SLOTS[index - 1]}`] : [];
      expected.set(`${name}@${slot}`, {
        upstreams: [...upstreams.map((up) => `${up}@${slot}`), ...previous],
        isNever,
      });
    }
  }
  return { tasks, expected };
}
