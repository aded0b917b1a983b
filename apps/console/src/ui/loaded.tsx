import { WarningOutlined } from '@ant-design/icons';
import type { UseQueryResult } from '@tanstack/react-query';
import { Button, Skeleton } from 'antd';
import type { ReactNode } from 'react';
import { hasStatus } from '../api/client';
import { useDescribeError } from '../api/errors';
import { useTerms } from '../i18n/terms';
import { EmptyState } from './empty-state';

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  /** Hides old data after a failed refresh. Use it for data that says that all is well. */
  mustBeCurrent?: boolean;
  children: (data: Data) => ReactNode;
}

/** Shows a query's data, or else that it is loading or has failed. Data outlasts a failed refresh. */
export function Loaded<Data>({ query, mustBeCurrent, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined && !(mustBeCurrent && query.error)) return children(query.data);
  if (query.error) return <ErrorState error={query.error} onRetry={() => void query.refetch()} />;
  return <Loading />;
}

export function Loading(): ReactNode {
  return (
    <div role="status" aria-label={useTerms().loading} style={{ padding: 16 }}>
      <Skeleton active title={false} paragraph={{ rows: 4 }} />
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: Error; onRetry: () => void }): ReactNode {
  const terms = useTerms();
  const describe = useDescribeError();
  if (hasStatus(error, 404)) return <EmptyState title={terms.notFound} hint={error.message} />;
  return (
    <div role="alert">
      <EmptyState
        icon={<WarningOutlined />}
        title={terms.couldNotLoad}
        hint={describe(error)}
        action={<Button onClick={onRetry}>{terms.tryAgain}</Button>}
      />
    </div>
  );
}
