import type { InstanceDetail } from '@daywheel/core/api/instances';
import { areOfEarlierRun } from '@daywheel/core/checks/result';
import { msg } from '@daywheel/core/messages/message';
import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { useSay } from '../../i18n/say';
import { CheckTable } from './check-table';

export function InstanceChecks({ instance }: { instance: InstanceDetail }): ReactNode {
  const say = useSay();
  const { project, task, checks } = instance;
  return (
    <div>
      {checks[0] && areOfEarlierRun(instance) && (
        <Alert banner type="info" title={say(msg('checks_of_earlier_run', { attempt: checks[0].attempt }))} />
      )}
      <CheckTable {...{ project, task }} results={checks} />
    </div>
  );
}
