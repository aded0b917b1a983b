import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import type { RequestOf } from '@daywheel/protocol/calls';
import type { ProbeResult } from '@daywheel/protocol/probe';
import { exchangeProbes } from '../../src/features/workers/probe-call';
import { Versions } from '../../src/features/workers/versions';
import type { Caller } from '../../src/scheduling/dispatch/leases';
import type { World } from './world';

const NO_ROOM = { batched: 0, single: 0 };

async function call(world: World, request: Partial<RequestOf<'probes'>>, caller?: Caller) {
  const whole = { results: [], room: NO_ROOM, busy: [], ...request };
  return exchangeProbes(world.engine, caller ?? (await world.caller()), new Versions(world.engine), whole);
}

/** Takes the probes that are due, as a worker would. */
export async function takeProbes(world: World, request: Partial<RequestOf<'probes'>> = {}, caller?: Caller) {
  const { probes, versions } = await call(world, { room: { batched: 500, single: 16 }, ...request }, caller);
  return probes.map((probe) => ({
    ...probe,
    task: versions.find(({ id }) => id === probe.versionId)!.taskName,
  }));
}

const ANSWERS = {
  met: msg('probe_file_found'),
  not_yet: msg('probe_file_absent'),
  broken: msg('probe_folder_closed', { folder: '/drop' }),
  unanswered: msg('probe_file_absent'),
};

export async function answerProbes(
  world: World,
  probes: Pick<ProbeResult, 'instanceId' | 'probeId'>[],
  outcome: ProbeResult['outcome'],
  caller?: Caller,
) {
  const answer = serializeMessage(ANSWERS[outcome]);
  await call(
    world,
    { results: probes.map((probe) => ({ ...probe, outcome, target: '/drop/0301', answer })) },
    caller,
  );
}

/** Answers every probe that is due. Returns their tasks. */
export async function probe(world: World, outcome: ProbeResult['outcome']) {
  const probes = await takeProbes(world);
  await answerProbes(world, probes, outcome);
  return probes.map(({ task }) => task).sort();
}
