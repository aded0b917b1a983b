import { WarningOutlined } from '@ant-design/icons';
import { type CheckResult, verdictOf } from '@daywheel/core/checks/result';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { msg } from '@daywheel/core/messages/message';
import type { ReactNode } from 'react';
import { useSay } from '../../i18n/say';
import { ToneTag } from '../../ui/state-tag';

type Judged = Pick<CheckResult, 'outcome' | 'severity'>;

/** The state whose colours a result takes. */
export function toneOf({ outcome, severity }: Judged): InstanceState {
  if (outcome === 'passed') return 'succeeded';
  return severity === 'warn' ? 'retrying' : 'failed';
}

export function VerdictTag({ result }: { result: Judged }): ReactNode {
  const tone = toneOf(result);
  return (
    <ToneTag tone={tone} icon={tone === 'retrying' ? <WarningOutlined aria-hidden /> : undefined}>
      {useSay()(msg(`check_result_${verdictOf(result)}`))}
    </ToneTag>
  );
}
