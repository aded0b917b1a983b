import { DownloadOutlined, EnterOutlined, ArrowDownOutlined, ArrowUpOutlined } from '@ant-design/icons';
import { Button, type ButtonProps } from 'antd';
import prettyBytes from 'pretty-bytes';
import { useState, type ReactNode } from 'react';
import { api } from '../../api/client';
import { useDescribeError } from '../../api/errors';
import { EmptyState } from '../../ui/empty-state';
import { Loading } from '../../ui/loaded';
import { SearchInput } from '../../ui/search-input';
import { ToneTag } from '../../ui/state-tag';
import { LogMatches } from './log-matches';
import { LogScroller } from './log-scroller';
import styles from './log-viewer.module.css';
import { useMessages } from './messages';
import { useLog, type Heading, type Jump } from './use-log';

interface LogViewerProps {
  instanceId: number;
  attempt: number;
  height?: number | string;
  /** At the start of the toolbar, such as a choice of attempt. */
  leading?: ReactNode;
  /** Between the toolbar and the text. */
  notice?: ReactNode;
}

/** An attempt's log. It opens at the tail, and follows for as long as the reader stays there. */
export function LogViewer(props: LogViewerProps): ReactNode {
  return <AttemptLog key={`${props.instanceId}/${props.attempt}`} {...props} />;
}

function AttemptLog({ instanceId, attempt, height = 420, leading, notice }: LogViewerProps): ReactNode {
  const t = useMessages();
  const describe = useDescribeError();
  const [jump, setJump] = useState<Jump>({ to: 'end' });
  const [heading, setHeading] = useState<Heading>('newest');
  const [search, setSearch] = useState('');
  const [wrap, setWrap] = useState(true);
  const { window, error } = useLog(instanceId, attempt, jump, heading);
  const last = window?.parts.at(-1);

  function jumpTo(to: Jump['to']): void {
    setJump({ to });
    setHeading(to === 'end' ? 'newest' : null);
  }

  return (
    <div className={styles.viewer} style={{ height }}>
      <div className={styles.toolbar}>
        {leading}
        <SearchInput label={t.search} value={search} onChange={setSearch} width={180} />
        <span className={styles.status}>
          {last && !last.ended && heading === 'newest' && <ToneTag tone="running">{t.following}</ToneTag>}
          {last && prettyBytes(last.size)}
        </span>
        <span>
          <Tool title={t.wrap} icon={<EnterOutlined />} aria-pressed={wrap} onClick={() => setWrap(!wrap)} />
          <Tool title={t.toStart} icon={<ArrowUpOutlined />} onClick={() => jumpTo(0)} />
          <Tool title={t.toEnd} icon={<ArrowDownOutlined />} onClick={() => jumpTo('end')} />
          <Tool
            title={t.download}
            icon={<DownloadOutlined />}
            href={api.url('GET /instances/:instanceId/log', { params: { instanceId }, query: { attempt } })}
            download={`instance-${instanceId}-attempt-${attempt}.log`}
          />
        </span>
      </div>
      {notice}
      {search && (
        <LogMatches
          params={{ instanceId, attemptNumber: attempt }}
          search={search}
          current={jump.to}
          onChoose={jumpTo}
        />
      )}
      {error && (
        <div role="alert" className={styles.failure}>
          {describe(error)}
        </div>
      )}
      {!window && !error && <Loading />}
      {last?.size === 0 && <EmptyState title={last.ended ? t.wroteNothing : t.nothingYet} />}
      {window && last?.size !== 0 && (
        <LogScroller label={t.log} {...{ window, heading, search, wrap }} onHeading={setHeading} />
      )}
    </div>
  );
}

function Tool(button: ButtonProps): ReactNode {
  return <Button type="text" aria-label={button.title} {...button} />;
}
