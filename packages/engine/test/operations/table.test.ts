import { RERUN_MODES } from '@daywheel/core/definition/task';
import {
  INSTANCE_OPERATIONS,
  OPERATION_REFUSALS,
  type OperationRefusal,
  TASK_OPERATIONS,
} from '@daywheel/core/lifecycle/operations';
import { INSTANCE_STATES, TASK_STATES } from '@daywheel/core/lifecycle/states';
import { translate } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { daily, historyOf, operate, operateTask, projectId } from '../support/operator';
import { useWorlds, type Row, type World } from '../support/world';

const start = useWorlds();

/** The state that follows, or after `!` the refusal. Written out here, and not taken from the product's table. */
const TABLE: Record<string, string> = {
  //          rerun      pause           resume      kill        mark-success mark-failed   waive
  waiting: '  !not_ended paused          !not_paused !not_active !not_failed !not_succeeded queued',
  queued: '   !not_ended paused          !not_paused failed      !not_failed !not_succeeded !not_waiting',
  running: '  !not_ended running         !not_paused running     !not_failed !not_succeeded !not_waiting',
  retrying:
    ' !not_ended paused          !not_paused failed      !not_failed !not_succeeded !nothing_to_waive',
  paused:
    '   !not_ended !already_paused queued      !not_active !not_failed !not_succeeded !nothing_to_waive',
  succeeded: 'queued     succeeded       !not_paused !not_active !not_failed failed         !not_waiting',
  failed: '   queued     failed          !not_paused !not_active succeeded   !not_succeeded !not_waiting',
  skipped: '  queued     skipped         !not_paused !not_active !not_failed !not_succeeded !not_waiting',
};

function expected(state: string, operation: string, mode: string) {
  if (operation === 'drop') return '!not_held';
  // None of these tasks waits for data.
  if (operation === 'probe') return '!not_probing';
  if (operation === 'waive-wait') return '!no_wait_to_waive';
  const cell = TABLE[state].trim().split(/ +/)[INSTANCE_OPERATIONS.findIndex((name) => name === operation)];
  if (operation !== 'rerun' || cell === '!not_ended') return cell;
  if (mode === 'never') return state === 'skipped' ? cell : '!rerun_never';
  return mode === 'on_failure' && state === 'succeeded' ? '!rerun_on_failure' : cell;
}

function outcomeOf(cell: string, operation: string, before: Row, preview: object) {
  if (cell.startsWith('!')) {
    const refusal = cell.slice(1) as OperationRefusal;
    return {
      answer: `conflict Instance ${before.id}: ${translate(OPERATION_REFUSALS[refusal], 'en')}`,
      refusal,
      state: before.state,
    };
  }
  const event = {
    state: expect.any(String),
    cause: operation.replace('-', '_'),
    actor: 'admin',
    comment: 'on call',
  };
  return { answer: preview, refusal: null, state: cell, event };
}

/** Brings one instance for each operation to the state, in the way that it would get there in use. */
async function arrange(world: World, state: string, mode: string) {
  const task = {
    schedule: { daily: '01:00', ...(state === 'skipped' && { skip_delayed_by: '1m' }) },
    depends_on: state === 'waiting' ? ['late'] : [],
    rerun: { mode, ...(state === 'retrying' && { times: 1 }) },
  };
  await world.publish({
    late: daily('23:00'),
    ...Object.fromEntries(INSTANCE_OPERATIONS.map((name) => [name, task])),
  });
  await world.at('2027-03-01 02:00');
  if (state === 'paused') await operate(world, 'pause', undefined, { filter: { state: ['queued'] } });
  if (state === 'running') await world.claim();
  if (state === 'succeeded') await world.drain();
  if (state === 'failed' || state === 'retrying') await world.drain([...INSTANCE_OPERATIONS]);
}

const cases = INSTANCE_STATES.flatMap((state) => RERUN_MODES.map((mode) => [state, mode])).filter(
  // There is no automatic rerun to wait for.
  ([state, mode]) => !(state === 'retrying' && mode === 'never'),
);

test.each(cases)(
  'each operation on a %s instance with rerun mode %s has its effect, or is refused with the reason',
  async (state, mode) => {
    const world = await start('2027-03-01 00:00');
    await arrange(world, state, mode);
    for (const operation of INSTANCE_OPERATIONS) {
      const before = await world.instance(operation, '03-01 01:00');
      const history = await historyOf(world, before);
      expect(before.state).toBe(state);
      const { fingerprint, ...preview } = await operate(world, operation, [before], { dryRun: true });
      expect(await historyOf(world, before)).toEqual(history);

      const answer = await operate(world, operation, before, { comment: 'on call', fingerprint }).catch(
        (error: Refusal) => error,
      );
      expect({
        operation,
        answer: answer instanceof Refusal ? `${answer.kind} ${answer.message}` : answer,
        refusal: preview.results[0].refusal,
        state: (await world.instance(operation, '03-01 01:00')).state,
        event: (await historyOf(world, before))[history.length],
      }).toEqual({ operation, ...outcomeOf(expected(state, operation, mode), operation, before, preview) });
    }
  },
);

const TASK_TABLE = {
  draft: ['not_published', 'not_published', 'not_published'],
  scheduling: ['paused', 'not_paused', 'offline'],
  paused: ['already_paused', 'scheduling', 'offline'],
  offline: ['is_offline', 'is_offline', 'is_offline'],
};

test.each(TASK_STATES)(
  'each operation on a %s task has its effect, or is refused with the reason',
  async (state) => {
    const world = await start('2027-03-01 00:00');
    const names = [...TASK_OPERATIONS];
    await world.publish(
      Object.fromEntries((state === 'draft' ? ['other'] : names).map((name) => [name, daily('01:00')])),
    );
    if (state === 'draft') {
      await world.engine.query(
        `INSERT INTO task (project_id, name, draft, created_at) SELECT $1, unnest($2::text[]), '{"shell": "true"}', 0`,
        [await projectId(world), names],
      );
    }
    if (state === 'paused') await operateTask(world, 'pause', names);
    if (state === 'offline') await operateTask(world, 'offline', names);

    const outcomes = [];
    for (const operation of names) {
      const { results } = await operateTask(world, operation, [operation]);
      const [task] = await world.engine.query<{ state: string }>('SELECT state FROM task WHERE name = $1', [
        operation,
      ]);
      outcomes.push(task.state === state ? results[0].refusal : task.state);
    }
    expect(outcomes).toEqual(TASK_TABLE[state]);
  },
);
