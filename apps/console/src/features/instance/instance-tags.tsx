import { FieldTimeOutlined } from '@ant-design/icons';
import type { InstanceView } from '@daywheel/core/api/instances';
import type { ReactNode } from 'react';
import { useTerms } from '../../i18n/terms';
import { StateTag, ToneTag } from '../../ui/state-tag';
import { useMessages as useOperationMessages } from '../operations/messages';
import styles from './instance.module.css';

/** The state, and beside it what the state alone does not show. */
export function InstanceTags({
  instance: { state, reason, paused, pausedFor, slaMissed },
}: {
  instance: InstanceView;
}): ReactNode {
  const terms = useTerms();
  const { pauses } = useOperationMessages();
  return (
    <span className={styles.tags}>
      <StateTag state={state} reason={reason} />
      {paused && state !== 'paused' && <StateTag state="paused" />}
      {pausedFor.includes('restore') && <ToneTag tone="retrying">{pauses.restore}</ToneTag>}
      {slaMissed && reason !== 'sla' && (
        <ToneTag tone="retrying" icon={<FieldTimeOutlined aria-hidden />}>
          {terms.reason.sla}
        </ToneTag>
      )}
    </span>
  );
}
