import { dependenciesOf } from '../../src/lifecycle/dependencies/stored';

/** SQL for a row for each slot that the instance with this id waits for. */
export const awaitedSlots = (id: string) => `(
  SELECT upstream_id, run_group_id, met, waived, missing, on_previous,
    slot_time + n * step AS slot_time, awaited_time + n * step AS awaited_time
  FROM ${dependenciesOf(id)} d, generate_series(0, slots - 1) n)`;
