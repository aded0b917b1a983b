import { Modal } from 'antd';
import { type ReactNode, useEffect } from 'react';
import { useBlocker } from 'react-router';
import { useMessages } from './messages';

/** The state of a navigation that has been confirmed already. */
export const UNGUARDED = 'unguarded';

/** While it is on the page, leaving asks first: by a link, by the back button or by closing the tab. */
export function LeaveGuard(): ReactNode {
  const t = useMessages();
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
  return (
    <Modal
      open
      width={440}
      title={t.leaveTitle}
      okText={t.leave}
      okButtonProps={{ danger: true }}
      cancelText={t.keepEditing}
      onOk={() => blocker.proceed()}
      onCancel={() => blocker.reset()}
    >
      {t.leaveHint}
    </Modal>
  );
}
