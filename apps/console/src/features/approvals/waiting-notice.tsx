import type { WaitingRequest } from '@daywheel/core/api/publish-preview';
import { msg } from '@daywheel/core/messages/message';
import { Alert, App } from 'antd';
import type { ReactNode } from 'react';
import { useSay } from '../../i18n/say';
import { paths } from '../../paths';
import { useMessages } from './messages';

const SHOWN_SECONDS = 8;

export function NeedsApproval(): ReactNode {
  return <Alert type="info" showIcon title={useSay()(msg('would_need_approval'))} />;
}

/** Says that a publish has become a request. The link is a plain one, since it leads to prod from any environment. */
export function useTellWaiting(): (request: WaitingRequest) => void {
  const t = useMessages();
  const { message } = App.useApp();
  return ({ project, id }) =>
    void message.info(
      <span>
        {t.waits(id)} <a href={paths.request(project, id)}>{t.open}</a>
      </span>,
      SHOWN_SECONDS,
    );
}
