import { Button } from 'antd';
import { useState, type ReactNode } from 'react';
import styles from './diagnosis.module.css';
import { useMessages } from './messages';

/** Rows of findings: the first few, and the rest on request. */
export function FindingList({ first, children: rows }: { first: number; children: ReactNode[] }): ReactNode {
  const t = useMessages();
  const [all, setAll] = useState(false);
  const hidden = all ? 0 : rows.length - first;
  return (
    <>
      <ul className={styles.findings}>{all ? rows : rows.slice(0, first)}</ul>
      {hidden > 0 && (
        <div className={styles.more}>
          <Button type="link" onClick={() => setAll(true)}>
            {t.showMore(hidden)}
          </Button>
        </div>
      )}
    </>
  );
}
