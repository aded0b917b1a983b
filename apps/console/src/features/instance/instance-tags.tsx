import { FieldTimeOutlined, WarningOutlined } from '@ant-design/icons';
import type { InstanceView } from '@daywheel/core/api/instances';
import type { ReactNode } from 'react';
import { useTerms } from '../../i18n/terms';
import { StateTag, ToneTag } from '../../ui/state-tag';
import { useMessages as useOperationMessages } from '../operations/messages';
import styles from './instance.module.css';
import { useMessages } from './messages';

/** The state, and beside it what the state alone does not show. */
export function InstanceTags({
  instance: { state, reason, waitsFor, paused, pausedFor, slaMissed },
}: {
  instance: InstanceView;
}): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const { pauses } = useOperationMessages();
  const isHeld = pausedFor.includes('restore');
  return (
    <span className={styles.tags}>
      {waitsFor === 'probe_failed' ? (
        <ToneTag tone="retrying" icon={<WarningOutlined aria-hidden />}>
          {t.waitsFor[waitsFor]}
        </ToneTag>
      ) : waitsFor ? (
        <ToneTag tone="waiting">{t.waitsFor[waitsFor]}</ToneTag>
      ) : (
        !(isHeld && state === 'paused') && <StateTag state={state} reason={reason} />
      )}
      {isHeld && <ToneTag tone="paused">{pauses.restore}</ToneTag>}
      {paused && !isHeld && state !== 'paused' && <StateTag state="paused" />}
      {slaMissed && reason !== 'sla' && (
        <ToneTag tone="retrying" icon={<FieldTimeOutlined aria-hidden />}>
          {terms.reason('sla')}
        </ToneTag>
      )}
    </span>
  );
}
