import { Button } from 'antd';
import type { ReactNode } from 'react';
import { Link, useRouteError } from 'react-router';
import { useTerms } from '../i18n/terms';
import { EmptyState } from '../ui/empty-state';
import { useMessages } from './messages';

export function NotFound(): ReactNode {
  const t = useMessages();
  return <EmptyState title={useTerms().notFound} action={<Link to="/">{t.goHome}</Link>} />;
}

/** Most often the server was upgraded, and a page's script is no longer there. */
export function Crash(): ReactNode {
  const t = useMessages();
  return (
    <EmptyState
      title={useTerms().couldNotLoad}
      hint={String(useRouteError())}
      action={<Button onClick={() => location.reload()}>{t.reload}</Button>}
    />
  );
}
