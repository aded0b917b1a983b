import { Modal } from 'antd';
import { type ReactNode, useEffect } from 'react';
import { useBlocker } from 'react-router';
import { defineMessages } from '../i18n/messages';

const useMessages = defineMessages({
  en: { title: 'Leave without saving?', leave: 'Leave', stay: 'Keep editing' },
  zh: { title: '不保存就离开？', leave: '离开', stay: '继续编辑' },
});

/** The state of a navigation that has been confirmed already. */
export const UNGUARDED = 'unguarded';

interface LeaveProps {
  /** What would be lost. */
  hint: string;
  onLeave?: () => void;
}

/** While it is on the page, leaving asks first: by a link, by the back button or by closing the tab. */
export function LeaveGuard({ hint, onLeave }: LeaveProps): ReactNode {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      currentLocation.pathname !== nextLocation.pathname && nextLocation.state !== UNGUARDED,
  );
  useEffect(() => {
    const ask = (event: BeforeUnloadEvent): void => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, []);
  if (blocker.state !== 'blocked') return null;
  const leave = (): void => {
    onLeave?.();
    blocker.proceed();
  };
  return <LeaveDialog hint={hint} onLeave={leave} onStay={() => blocker.reset()} />;
}

export function LeaveDialog({ hint, onLeave, onStay }: LeaveProps & { onStay: () => void }): ReactNode {
  const t = useMessages();
  return (
    <Modal
      open
      width={440}
      title={t.title}
      okText={t.leave}
      okButtonProps={{ danger: true }}
      cancelText={t.stay}
      onOk={onLeave}
      onCancel={onStay}
    >
      {hint}
    </Modal>
  );
}
