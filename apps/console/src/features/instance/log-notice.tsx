import type { AttemptView, InstanceDetail } from '@daywheel/core/api/instances';
import { Alert, Button } from 'antd';
import type { ReactNode } from 'react';
import { useUrlFilters } from '../../ui/url-filters';
import { useMessages } from '../logs/messages';

/** Warns when the log on screen belongs to another attempt than the one that gave the instance its state. */
export function LogNotice({
  instance,
  attempt,
}: {
  instance: InstanceDetail;
  attempt: AttemptView;
}): ReactNode {
  const t = useMessages();
  const url = useUrlFilters();
  const { state, startedAt, attemptList } = instance;
  const latest = attemptList.at(-1)!.number;
  if (attempt.number !== latest) {
    const action = (
      <Button size="small" onClick={() => url.set({ attempt: null })}>
        {t.showLatest}
      </Button>
    );
    return <Alert banner title={t.earlierAttempt(attempt.number, latest)} action={action} />;
  }
  if (startedAt === null) return <Alert banner title={state === 'skipped' ? t.beforeSkip : t.beforeRerun} />;
  return state === 'succeeded' && attempt.reason && <Alert banner title={t.markedSince} />;
}
