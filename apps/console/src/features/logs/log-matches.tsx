import { useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { api } from '../../api/client';
import { useDescribeError } from '../../api/errors';
import { LogText } from './log-text';
import styles from './log-viewer.module.css';
import { useMessages } from './messages';

const SEARCH = 'GET /instances/:instanceId/attempts/:attemptNumber/log/search';

interface LogMatchesProps {
  params: { instanceId: number; attemptNumber: number };
  search: string;
  current: number | 'end';
  onChoose: (position: number) => void;
}

/** The lines of the whole log that match, as the server finds them. */
export function LogMatches({ params, search, current, onChoose }: LogMatchesProps): ReactNode {
  const t = useMessages();
  const describe = useDescribeError();
  const { data, error, isFetching, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: [SEARCH, params, search],
    queryFn: ({ pageParam, signal }) =>
      api.call(SEARCH, { params, query: { search, from: pageParam, limit: 100 }, signal }),
    initialPageParam: 0,
    getNextPageParam: (page) => page.next,
    gcTime: 0,
  });
  const matches = data?.pages.flatMap((page) => page.matches) ?? [];

  // The server may stop part of the way through a long log, with nothing found yet.
  const fruitless = hasNextPage && data?.pages.at(-1)?.matches.length === 0;
  useEffect(() => {
    if (fruitless) void fetchNextPage();
  }, [fruitless, data, fetchNextPage]);

  const status = isFetching ? t.searching : t.matches(matches.length, hasNextPage);
  return (
    <div className={styles.matches}>
      <div role="status">{error ? describe(error) : status}</div>
      {matches.map(({ position, text }) => (
        <button
          key={position}
          type="button"
          aria-current={position === current}
          onClick={() => onChoose(position)}
        >
          <LogText text={text} search={search} />
        </button>
      ))}
      {hasNextPage && !isFetching && (
        <button type="button" className={styles.more} onClick={() => void fetchNextPage()}>
          {t.findMore}
        </button>
      )}
    </div>
  );
}
