import type { ReactNode } from 'react';
import styles from './panel.module.css';

interface PanelProps {
  title?: string;
  /** At the right of the title. */
  extra?: ReactNode;
  /** No padding, for a table, a graph or a log. */
  flush?: boolean;
  children: ReactNode;
}

export function Panel({ title, extra, flush = false, children }: PanelProps): ReactNode {
  return (
    <section className={styles.panel} aria-label={title}>
      {title && (
        <div className={styles.head}>
          <h2>{title}</h2>
          {extra}
        </div>
      )}
      {flush ? children : <div className={styles.body}>{children}</div>}
    </section>
  );
}
