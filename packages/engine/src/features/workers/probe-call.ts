import { pathMayName } from '@daywheel/core/definition/probed-task';
import { idsOf } from '@daywheel/core/ids-of';
import type { ClaimedVersion } from '@daywheel/protocol/attempt';
import type { AnswerOf, RequestOf } from '@daywheel/protocol/calls';
import { releaseProbes } from '../../lifecycle/transitions/waits';
import type { Engine } from '../../runtime/engine';
import type { Caller } from '../../scheduling/dispatch/leases';
import { addLastSessions, claimProbes, claimWithinLimits, outlookFor } from '../waits/claim-probes';
import { recordProbes } from '../waits/record-probes';
import { attemptsHeldBy } from './holdings';
import type { Versions } from './versions';

const namesLastSession = ({ definition }: ClaimedVersion): boolean =>
  pathMayName(definition, /last_(executed|succeeded)_/);
const hasWhen = ({ definition }: ClaimedVersion): boolean => definition.when !== undefined;

/** Records a worker's probes, and gives it the next. */
export async function exchangeProbes(
  engine: Engine,
  caller: Caller,
  known: Versions,
  request: RequestOf<'probes'>,
): Promise<AnswerOf<'probes'>> {
  if (request.results.length > 0 || request.known) await attemptsHeldBy(engine, caller);
  await recordProbes(engine, caller.workerId, request.results);
  const now = engine.clock.now();
  if (request.known) await releaseProbes(engine, caller, request.known, now);
  const { mayClaim, meetsLimits, nextAt } = await outlookFor(engine, caller, now);
  const probes = mayClaim
    ? await (meetsLimits ? claimWithinLimits : claimProbes)(engine, caller, request, now)
    : [];
  const versions = await known.get(probes.map(({ versionId }) => versionId));
  // Looking them up would cost a file's probe more than all the rest.
  const naming = new Set(idsOf(versions.filter(namesLastSession)));
  const conditional = new Set(idsOf(versions.filter(hasWhen)));
  await addLastSessions(
    engine,
    probes.filter(
      ({ isBatched, judgesWhen, versionId }) =>
        !isBatched || naming.has(versionId) || (judgesWhen && conditional.has(versionId)),
    ),
  );
  return { probes, versions, nextIn: nextAt === null ? null : Math.max(0, nextAt - engine.clock.now()) };
}
