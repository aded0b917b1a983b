import type { InstanceDetail } from '@daywheel/core/api/instances';
import { areOfEarlierRun, verdictOf } from '@daywheel/core/checks/result';
import { t } from '../language';
import { print, printList } from './print';

export function printChecks(instance: InstanceDetail): void {
  const { checks } = instance;
  if (checks.length === 0) return;
  print('');
  if (areOfEarlierRun(instance)) print(t('checks_of_earlier_run', { attempt: checks[0]!.attempt }));
  printList(checks, {
    check: ({ name }) => name,
    result: (check) => t(`check_result_${verdictOf(check)}`),
    measured: ({ value }) => value,
    expected: ({ expected }) => expected,
  });
  for (const { name, message, offending } of checks.filter(({ outcome }) => outcome !== 'passed')) {
    print(`\n${name}: ${message}`);
    for (const row of offending ? [offending.columns, ...offending.rows] : [])
      print(`  ${row.map((cell) => cell ?? 'NULL').join(' | ')}`);
  }
}
