import type { ReactNode } from 'react';
import { useApprovalRule } from '../features/approvals/rule';
import { formatCount } from '../i18n/messages';
import { stateColours } from '../ui/state-tag';
import styles from './frame.module.css';

export function WaitingRequests(): ReactNode {
  const waiting = useApprovalRule()?.waiting;
  if (!waiting) return null;
  return (
    <span className={styles.count} style={stateColours('queued')}>
      {formatCount(waiting)}
    </span>
  );
}
