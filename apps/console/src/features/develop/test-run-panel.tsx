import { hasEnded } from '@daywheel/core/lifecycle/states';
import { Alert, Flex } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { paths } from '../../paths';
import { Loaded } from '../../ui/loaded';
import { Panel } from '../../ui/panel';
import { StateTag } from '../../ui/state-tag';
import { Duration } from '../../ui/time';
import { LogViewer } from '../logs/log-viewer';
import { useMessages } from './messages';

export function TestRunPanel({ instanceId }: { instanceId: number }): ReactNode {
  const t = useMessages();
  const query = useApiQuery('GET /instances/:instanceId', { params: { instanceId } });
  return (
    <Loaded query={query}>
      {({ project, state, reason, startedAt, endedAt, attemptList }) => {
        const attempt = attemptList.at(-1);
        const status = (
          <Flex align="center" gap={12}>
            <StateTag state={state} reason={reason} />
            <Duration from={startedAt} to={endedAt} />
            <Link to={paths.instance(project, instanceId)}>{t.openInstance}</Link>
          </Flex>
        );
        return (
          <Panel title={t.testRun} extra={status} flush={attempt !== undefined}>
            {attempt?.message && <Alert banner type="error" title={attempt.message} />}
            {attempt ? (
              <LogViewer key={attempt.number} instanceId={instanceId} attempt={attempt.number} height={280} />
            ) : (
              <span className="muted">{hasEnded(state) ? t.noLog : t.waitingForWorker}</span>
            )}
          </Panel>
        );
      }}
    </Loaded>
  );
}
