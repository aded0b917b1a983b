import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { environmentToName, useEnvironments } from '../session';
import styles from './page-header.module.css';

interface PageHeaderProps {
  /** Also names the browser's tab. */
  title: string;
  /** The list that this page belongs to. */
  parent?: { label: string; to: string };
  /** Beside the title, such as a state. */
  tags?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, parent, tags, description, actions }: PageHeaderProps): ReactNode {
  const named = environmentToName(useEnvironments());
  return (
    <div className={styles.header}>
      <title>{`${named ? `[${named}] ` : ''}${title} · Daywheel`}</title>
      <div className={styles.heading}>
        <div className={styles.title}>
          {parent && (
            <span className={styles.parent}>
              <Link to={parent.to}>{parent.label}</Link>
            </span>
          )}
          <h1>{title}</h1>
          {tags}
        </div>
        {description && <div className="muted">{description}</div>}
      </div>
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}
