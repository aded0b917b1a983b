import { isSearchableCode } from '@daywheel/core/api/searchable-code';
import type { CodeMatch } from '@daywheel/core/api/tables';
import { msg } from '@daywheel/core/messages/message';
import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApiQuery } from '../../api/hooks';
import { useSay } from '../../i18n/say';
import { paths } from '../../paths';
import { EmptyState } from '../../ui/empty-state';
import { Loaded } from '../../ui/loaded';
import { PageHeader } from '../../ui/page-header';
import { Panel } from '../../ui/panel';
import { SearchInput } from '../../ui/search-input';
import { useUrlFilters } from '../../ui/url-filters';
import { useMessages } from './messages';
import styles from './tables.module.css';

export function CodeSearchPage(): ReactNode {
  const t = useMessages();
  const say = useSay();
  const url = useUrlFilters();
  const search = url.text('search')?.trim() ?? '';
  const enabled = isSearchableCode(search);
  const matches = useApiQuery(
    'GET /code-search',
    { query: { search, limit: 100 } },
    { enabled, live: false },
  );
  const input = (
    <SearchInput
      label={t.findCode}
      width={320}
      value={url.text('search')}
      onChange={(text) => url.set({ search: text })}
    />
  );
  return (
    <>
      <PageHeader title={t.codeTitle} description={t.codeHint} actions={input} />
      <Panel flush>
        {enabled ? (
          <Loaded query={matches}>
            {({ items, truncated }) => (
              <>
                {truncated && <Alert banner type="info" title={t.codeTruncated} />}
                {items.length === 0 && <EmptyState title={t.noCode} />}
                <ul className={styles.matches}>
                  {items.map((match, index) => (
                    <Match key={index} match={match} search={search} />
                  ))}
                </ul>
              </>
            )}
          </Loaded>
        ) : (
          <EmptyState title={say(msg('code_search_too_short'))} />
        )}
      </Panel>
    </>
  );
}

function Match({
  match: { project, file, setting, tasks, lines },
  search,
}: {
  match: CodeMatch;
  search: string;
}): ReactNode {
  return (
    <li>
      <div className={styles.writer}>
        {file && <strong>{file}</strong>}
        {tasks.map((task) => (
          <Link key={task} to={paths.task(project, task)}>
            {task}
          </Link>
        ))}
        <span className="muted">{[setting, project].filter(Boolean).join(' · ')}</span>
      </div>
      {lines.map(({ number, text }) => {
        const at = Math.max(text.toLowerCase().indexOf(search.toLowerCase()), 0);
        return (
          <code key={number} className={styles.line}>
            <span className="muted">{number}</span>
            <span>
              {text.slice(0, at)}
              <mark>{text.slice(at, at + search.length)}</mark>
              {text.slice(at + search.length)}
            </span>
          </code>
        );
      })}
    </li>
  );
}
