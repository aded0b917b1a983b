import type { ReactNode } from 'react';
import { useApiQuery } from '../api/hooks';
import { formatCount } from '../i18n/messages';
import styles from './frame.module.css';
import { useProject } from '../session';

export function OpenAlerts(): ReactNode {
  const count = useApiQuery('GET /projects/:project/alert-count', {
    params: { project: useProject().name },
  }).data;
  return count?.open ? <span className={styles.count}>{formatCount(count.open)}</span> : null;
}
