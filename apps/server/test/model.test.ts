import assert from 'node:assert/strict';
import { ApiError } from '@daywheel/core/api/client';
import type { Confirmable } from '@daywheel/core/api/confirmation';
import type { InstanceOutcome, TaskOutcome } from '@daywheel/core/api/operations';
import { setPoolLimit } from '@daywheel/engine/scheduling/dispatch/pools';
import { actOnInstance, actOnTask } from '../../../packages/engine/test/support/model-operations';
import { NAMES, POOL_LIMIT, STEPS, Twins } from '../../../packages/engine/test/support/twins';
import { createServedWorld, type ServedWorld } from './support/world';

// The engine's model test, with the world changing between each preview and its confirmation, and requests repeated.

const SEEDS = Number(process.env.MODEL_SEEDS ?? 3);
const params = { project: 'default' };
const ACTS_ON = {
  kill: ['queued', 'running', 'retrying'],
  'mark-success': ['failed'],
  'mark-failed': ['succeeded'],
  pause: ['queued', 'running'],
  resume: ['paused'],
  waive: ['waiting'],
} as const;

type Outcome = InstanceOutcome | TaskOutcome;

interface Request<Answer extends Outcome = Outcome> {
  name: string;
  send(stage: Confirmable, idempotencyKey?: string): Promise<Answer>;
  /** What it acts on, or would. */
  reach(outcome: Answer): unknown[];
  /** Has the model do what the engine says that it did. */
  follow(outcome: Answer): Promise<void> | void;
}

const done = <Result extends { refusal: unknown }>({ results }: { results: Result[] }) =>
  results.filter(({ refusal }) => !refusal);

class Operator {
  private readonly answered: { name: string; again: () => Promise<Outcome>; answer: Outcome }[] = [];

  constructor(
    private readonly server: ServedWorld,
    private readonly twins: Twins,
  ) {}

  /** Gives the function that confirms it. */
  async preview() {
    const request: Request = this.twins.oneIn(4) ? this.onTasks() : await this.onInstances();
    const shown = await request.send({ dryRun: true });
    const worldThen = await this.worldNow();
    return async () => {
      const key = `request ${this.answered.length}`;
      const again = () => request.send({ fingerprint: shown.fingerprint }, key);
      const [first, second] = await Promise.allSettled([again(), again()]);
      if (first.status === 'rejected') {
        assert.ok(first.reason instanceof ApiError && first.reason.status === 412, first.reason);
        assert.notEqual(await this.worldNow(), worldThen, 'It was refused, although nothing had changed.');
        assert.deepEqual(first.reason.preview, await request.send({ dryRun: true }));
        return `refused: ${request.name}`;
      }
      assert.deepEqual(second, first);
      const reach = request.reach(shown);
      assert.deepEqual(
        request.reach(first.value).filter((item) => !reach.includes(item)),
        [],
      );
      await request.follow(first.value);
      this.answered.push({ name: request.name, again, answer: first.value });
      return `confirmed: ${request.name}`;
    };
  }

  /** The model is not told, so any effect shows as a difference. */
  async repeat() {
    if (this.answered.length === 0) return 'nothing to repeat';
    const { name, again, answer } = this.twins.pick(this.answered);
    assert.deepEqual(await again(), answer);
    return `repeated: ${name}`;
  }

  private async worldNow() {
    const tasks = [...this.twins.model.tasks.values()];
    const paused = this.twins.model.instances.map((instance) => instance.paused);
    return JSON.stringify([tasks, paused, await this.twins.world.instances()]);
  }

  private async onInstances(): Promise<Request<InstanceOutcome>> {
    const { twins } = this;
    const ended = (await twins.world.instances()).filter(({ attempts }) => attempts > 0).slice(-8);
    const operation =
      ended.length > 0 && twins.oneIn(3)
        ? 'rerun'
        : twins.pick(Object.keys(ACTS_ON) as (keyof typeof ACTS_ON)[]);
    const choice =
      operation === 'rerun'
        ? { ids: [twins.pick(ended).id] }
        : { filter: { state: [...ACTS_ON[operation]], task: twins.pick([undefined, ...NAMES.slice(0, 3)]) } };
    const options = { ...twins.options(), reviveTimedOut: false };
    const body = { operation, ...choice, scope: options.scope, latest: options.latest };
    return {
      name: JSON.stringify(body),
      send: (stage, idempotencyKey) =>
        this.server.api.call('POST /projects/:project/instance-operations', {
          params,
          body: { ...body, ...stage },
          idempotencyKey,
        }),
      reach: (outcome) =>
        [...done(outcome), ...(operation === 'rerun' ? outcome.touched.first : [])].map(({ id }) => id),
      async follow(outcome) {
        const ids = done(outcome).map(({ id }) => id);
        for (const row of (await twins.world.instances()).filter(({ id }) => ids.includes(id))) {
          assert.ok(actOnInstance(twins.model, operation, twins.twinOf(row), options));
          twins.stops.toldInstance(operation, twins.twinOf(row));
        }
      },
    };
  }

  private onTasks(): Request<TaskOutcome> {
    const { twins } = this;
    const operation = twins.pick(['pause', 'start', 'start', 'offline'] as const);
    const search = twins.pick(operation === 'start' ? [undefined] : NAMES);
    const options = { ...twins.options(), reviveTimedOut: false, dropBacklog: false };
    const { downstream, keepPaused } = options;
    const body = { operation, filter: { search }, downstream, keepPaused };
    return {
      name: JSON.stringify(body),
      send: (stage, idempotencyKey) =>
        this.server.api.call('POST /projects/:project/task-operations', {
          params,
          body: { ...body, ...stage },
          idempotencyKey,
        }),
      reach: (outcome) =>
        [
          ...done(outcome),
          ...(operation === 'offline' && done(outcome).length > 0 ? outcome.downstream.first : []),
        ].map(({ task }) => task),
      follow(outcome) {
        for (const task of done(outcome).map((result) => twins.model.tasks.get(result.task)!)) {
          assert.ok(actOnTask(twins.model, operation, task, options));
          twins.stops.toldTask(operation, task, keepPaused);
        }
      },
    };
  }
}

test.each(Array.from({ length: SEEDS }, (_, n) => n + 1))(
  'a confirmation does no more than its preview showed, and a repeat does nothing (seed %d)',
  async (seed) => {
    const server = await createServedWorld('2027-03-01 00:30');
    const twins = new Twins(server.world, seed);
    const operator = new Operator(server, twins);
    const steps: string[] = [];
    async function step(move: () => Promise<string>) {
      steps.push(await move());
      await twins.compare();
    }
    try {
      await setPoolLimit(server.engine, 'default', POOL_LIMIT);
      for (const name of NAMES.slice(0, -1)) await step(() => twins.publish(name));
      while (steps.length < STEPS) {
        const confirm = await operator.preview();
        for (let left = twins.pick([0, 2, 3, 5]); left > 0; left--) {
          const move = twins.pick([
            'publish',
            'tick',
            'tick',
            'claim',
            'claim',
            'finish',
            'finish',
            'operateOnInstance',
            'operateOnTask',
          ] as const);
          await step(() => twins[move]());
        }
        await step(confirm);
        if (twins.oneIn(2)) await step(() => operator.repeat());
      }
    } catch (error) {
      throw new Error(`${steps.join('\n')}\n${(error as Error).message}`, { cause: error });
    } finally {
      await server.close();
    }
    expect(steps).toContainEqual(expect.stringMatching(/^repeated/));
  },
);
