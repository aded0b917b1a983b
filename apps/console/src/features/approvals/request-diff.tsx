import type { RequestDiff } from '@daywheel/core/api/approvals';
import { msg } from '@daywheel/core/messages/message';
import type { ReactNode } from 'react';
import { useApiMutation } from '../../api/hooks';
import { useSay } from '../../i18n/say';
import { useTerms } from '../../i18n/terms';
import { FailureAlert } from '../../ui/failure-alert';
import { File } from '../../ui/file-diffs';

interface DiffOfRequestProps {
  params: { project: string; requestId: number };
  diff: RequestDiff;
  isOpenAtFirst: boolean;
}

export function DiffOfRequest({ params, diff, isOpenAtFirst }: DiffOfRequestProps): ReactNode {
  const say = useSay();
  const terms = useTerms();
  const whole = useApiMutation('POST /projects/:project/requests/:requestId/approve');
  const { task, path } = diff;
  const summary = task && [terms.field.task, say(msg(`change_${task.change}`)), ...task.notes].join(' · ');
  const files = (whole.data?.files.items ?? [diff]).map((shown, at) => (
    <File
      key={at}
      diff={shown}
      summary={summary ?? undefined}
      isOpenAtFirst={isOpenAtFirst}
      isLoading={whole.isPending}
      onLoad={() => whole.mutate({ params, body: { dryRun: true, diffOf: path } })}
    />
  ));
  return (
    <>
      {files}
      <FailureAlert error={whole.error} />
    </>
  );
}
