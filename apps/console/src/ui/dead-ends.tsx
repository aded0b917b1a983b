import { Button } from 'antd';
import type { ReactNode } from 'react';
import { Link, useRouteError } from 'react-router';
import { defineMessages } from '../i18n/messages';
import { useTerms } from '../i18n/terms';
import { EmptyState } from './empty-state';

const useMessages = defineMessages({
  en: { goHome: 'Go to Today', reload: 'Reload the page' },
  zh: { goHome: '前往今日概览', reload: '刷新页面' },
});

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
