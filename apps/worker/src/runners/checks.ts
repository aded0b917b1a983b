import { isDecimal } from '@daywheel/core/checks/decimal';
import { type CheckResult, verdictOf } from '@daywheel/core/checks/result';
import { summaryOf } from '@daywheel/core/checks/summary';
import { measurementsOf } from '@daywheel/core/definition/types/checks';
import type { Runner } from '../attempt';
import { measure } from '../checks/measure';
import { expectationOf } from '../checks/queries';

/** Makes every check, so that one run shows all that is wrong. */
export const runChecks: Runner<'checks'> = async (attempt, checks) => {
  const measurements = checks.flatMap(measurementsOf);
  const names = measurements.filter((each) => expectationOf(each).kind === 'within').map(({ name }) => name);
  const earlier = names.length > 0 ? await attempt.ask('previousMeasures', { names }) : [];
  const results: CheckResult[] = [];
  for (const measurement of measurements) {
    const { name } = measurement;
    const previous = earlier.find((each) => each.name === name && isDecimal(each.value));
    attempt.log.line(`[daywheel] Checking "${name}"`);
    const result = await measure(attempt, measurement, previous?.value);
    attempt.log.line(`[daywheel] "${name}": ${verdictOf(result)}`);
    results.push(result);
  }
  await attempt.ask('recordChecks', { results });

  const stopping = results.filter(({ severity }) => severity === 'error');
  const failed = stopping.filter(({ outcome }) => outcome === 'failed');
  const broken = stopping.filter(({ outcome }) => outcome === 'broken');
  if (failed.length + broken.length === 0) return {};
  // A check that could not be made says nothing against the data, so an automatic rerun may follow it.
  return { reason: failed.length > 0 ? 'check' : 'error', message: summaryOf([...failed, ...broken]) };
};
