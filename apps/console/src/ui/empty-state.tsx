import { InboxOutlined } from '@ant-design/icons';
import type { ReactNode } from 'react';
import styles from './empty-state.module.css';

interface EmptyStateProps {
  title: ReactNode;
  hint?: ReactNode;
  /** What to do about it. */
  action?: ReactNode;
  icon?: ReactNode;
}

export function EmptyState({ title, hint, action, icon = <InboxOutlined /> }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.empty}>
      <span className={styles.icon} aria-hidden>
        {icon}
      </span>
      <strong>{title}</strong>
      {hint && <p>{hint}</p>}
      {action && <div className={styles.action}>{action}</div>}
    </div>
  );
}
