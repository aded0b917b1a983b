import { HOUR } from '@daywheel/core/time/duration';
import { times } from './cluster';
import type { Expected, Ledger } from './ledger';
import { randomFor } from './random';
import { checkSignal, EXTERNAL_TASKS } from './soak-signals';

const TASKS = 2000;
export const SLOTS = times(10, (hour) => Date.parse('2030-03-02T00:00Z') + hour * HOUR);
const SCHEDULE = { cron: `0 0-${SLOTS.length - 1} 2 3 *` };
const RERUN = { times: 100, interval: '1s' };

/** The exit status of an attempt that started before its data was there. */
export const WITHOUT_DATA = 9;

/** The gate that opens when the last fault has passed. */
export const CALM = 'calm';

/** Ticks for several leases, deaf to SIGTERM, so that a rerun which starts before it is killed is seen beside it. */
const outlastLeases = (ledger: Ledger) =>
  `trap '' TERM; for n in $(seq 240); do ${ledger.isOpen(CALM)} && break; note tick; sleep 0.5; done`;

/** The file that an instance of this task leaves when it has ended. */
const endMark = (ledger: Ledger, task: string) => ledger.pathOf(`${task}_ended_\${sys_plan_timestamp}`);

/** A random graph of 20,000 instances, and what is to hold for each. */
export function soakGraph(ledger: Ledger) {
  const random = randomFor('graph');
  const tasks: Record<string, object> = {};
  const expected = new Map<string, Expected>();
  const possibleUpstreams: string[] = [];
  const waits = randomFor('waits');
  const signals = randomFor('external');
  for (const name of EXTERNAL_TASKS) tasks[name] = { external: true, schedule: SCHEDULE };

  for (let n = 0; n < TASKS; n++) {
    const name = `t${n}`;
    const isLong = n % 700 === 0;
    const isNever = !isLong && random.chance(0.1);
    const isFlaky = !isNever && random.chance(0.03);
    const onPrevious = !isLong && !isNever && random.chance(0.01);
    const upstreams =
      n < 200 ? [] : [...new Set(times(random.below(4), () => random.pick(possibleUpstreams)))];
    // Nothing but its wait keeps it behind the task that leaves this file.
    const path = n >= 200 && waits.chance(0.1) && endMark(ledger, waits.pick(possibleUpstreams));
    const wait = path && {
      ...(waits.chance(0.9) ? { file: path } : { shell: `test -e ${path}` }),
      every: '2s',
    };
    const external = signals.chance(0.05) && signals.pick(EXTERNAL_TASKS);
    // A `never` instance that is lost stays failed, and a long one would leave the workers idle.
    if (!isNever && !isLong) possibleUpstreams.push(name);

    const onFirstAttempt = isLong ? outlastLeases(ledger) : isFlaky ? 'exit 1' : undefined;
    const body = [
      path && `[ -e ${path} ] || exit ${WITHOUT_DATA}`,
      external && checkSignal(ledger, external),
      onFirstAttempt && `if ${ledger.isFirstAttempt}; then ${onFirstAttempt}; fi`,
      random.chance(0.3) && `sleep 0.${1 + random.below(4)}`,
      'echo "log of $attempt_id"',
      `: > ${endMark(ledger, name)}`,
    ];
    tasks[name] = {
      shell: ledger.script(body.filter(Boolean).join('\n')),
      schedule: SCHEDULE,
      depends_on: external ? [...upstreams, external] : upstreams,
      depends_on_previous: onPrevious,
      ...(wait && { wait_for: wait }),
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
