import type { Me } from '@daywheel/core/api/accounts';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { currentPage } from '../api/sign-in-methods';
import { FailureAlert } from '../ui/failure-alert';
import { useMessages } from './messages';

const LOOK_EVERY = 1000;

interface ProviderButtonProps {
  provider: string;
  /** Signs in in another tab, so that what was typed on this page is kept. */
  keepsPage: boolean;
  onSignedIn: (user: Me) => void;
}

export function ProviderButton({ provider, keepsPage, onSignedIn }: ProviderButtonProps): ReactNode {
  const t = useMessages();
  const begin = useMutation({
    async mutationFn(tab: Window | null) {
      try {
        const { url } = await api.call('POST /sign-in', { body: { returnTo: currentPage() } });
        (tab ?? window).location.assign(url);
      } catch (error) {
        tab?.close();
        throw error;
      }
    },
  });
  useQuery({
    queryKey: ['signed in elsewhere'],
    enabled: keepsPage && begin.isSuccess,
    refetchInterval: LOOK_EVERY,
    refetchIntervalInBackground: true,
    async queryFn() {
      const { user } = await api.call('GET /session');
      if (user) onSignedIn(user);
      return null;
    },
  });
  return (
    <>
      {/* A browser lets a tab open only at the click itself. */}
      <Button
        type="primary"
        size="large"
        autoFocus
        loading={begin.isPending}
        onClick={({ detail }) => detail <= 1 && begin.mutate(keepsPage ? window.open() : null)}
      >
        {t.signInWith(provider)}
      </Button>
      <FailureAlert error={begin.error} />
    </>
  );
}
