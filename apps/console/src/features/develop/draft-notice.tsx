import { Alert, Button, Flex } from 'antd';
import { type ReactNode, useState } from 'react';
import { useTerms } from '../../i18n/terms';
import { ActionButton } from '../../ui/action-button';
import { type Notice, useDraft } from './draft';
import { DraftDiff } from './draft-diff';
import { useMessages } from './messages';

export function DraftNotice({ notice }: { notice: Notice }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const { restore, dismissNotice } = useDraft();
  const [comparing, setComparing] = useState(false);
  const wayBack = notice.cause !== 'recovered' && (
    <Flex vertical gap={8}>
      <Flex wrap gap={8}>
        <Button size="small" aria-expanded={comparing} onClick={() => setComparing(!comparing)}>
          {t.compare}
        </Button>
        <ActionButton size="small" needs="developer" onClick={() => restore(notice.before)}>
          {t.bringBack}
        </ActionButton>
      </Flex>
      {comparing && (
        <>
          {t.earlierInRed}
          <DraftDiff other={notice.before} />
        </>
      )}
    </Flex>
  );
  return (
    <Alert
      showIcon
      type={notice.cause === 'changed' ? 'warning' : 'info'}
      title={t.notices[notice.cause]}
      description={wayBack}
      closable={{ 'aria-label': terms.close, closeIcon: true, onClose: dismissNotice }}
    />
  );
}
