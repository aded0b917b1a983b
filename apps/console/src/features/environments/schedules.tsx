import { Alert, type ButtonProps } from 'antd';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useLocation } from 'react-router';
import { environment } from '../../environment';
import { useProject } from '../../session';
import { ActionButton } from '../../ui/action-button';
import { useMessages } from './messages';

const SchedulesDialog = lazy(() => import('./schedules-dialog'));

/** The pages on which scheduled instances would be looked for. */
const SCHEDULED_PAGES = ['', 'timeline', 'instances', 'tasks'];

/** Its dialog keeps to the direction in which it was opened, also if a colleague switches first. */
export function SchedulesButton({ size }: Pick<ButtonProps, 'size'>): ReactNode {
  const t = useMessages();
  const { schedulesOn } = useProject();
  const [wanted, setWanted] = useState<boolean>();
  return (
    <>
      <ActionButton needs="operator" size={size} onClick={() => setWanted(!schedulesOn)}>
        {schedulesOn ? t.switchOff : t.switchOn}
      </ActionButton>
      <Suspense>
        {wanted !== undefined && <SchedulesDialog on={wanted} onClose={() => setWanted(undefined)} />}
      </Suspense>
    </>
  );
}

export function SchedulesOffNotice(): ReactNode {
  const t = useMessages();
  const [page = '', id] = useLocation().pathname.split('/').slice(3);
  const isShown = SCHEDULED_PAGES.includes(page) && !(page === 'instances' && id);
  if (useProject().schedulesOn || !isShown) return null;
  return (
    <Alert
      type="info"
      showIcon
      title={
        <>
          <strong>{t.offTitle(environment)}</strong> · {t.offHint}
        </>
      }
      action={<SchedulesButton size="small" />}
    />
  );
}
