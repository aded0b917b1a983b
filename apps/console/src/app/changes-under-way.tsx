import { percentDone, progressOf } from '@daywheel/core/api/change-text';
import type { ChangeView } from '@daywheel/core/api/changes';
import { msg } from '@daywheel/core/messages/message';
import { Alert, Button, Progress } from 'antd';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useApiMutation } from '../api/hooks';
import { environment } from '../environment';
import { useSay } from '../i18n/say';
import { ConfirmButton } from '../ui/dialog-button';
import styles from './changes-under-way.module.css';

function ChangeNotice({ change }: { change: ChangeView }): ReactNode {
  const say = useSay();
  const cancel = useApiMutation('POST /changes/:changeId/cancel');
  const { id, kind, actor, state } = change;
  const title = say(msg('change_by', { kind: msg('change_kind', { kind }), actor }));
  return (
    <Alert
      role="status"
      type={state === 'stuck' ? 'error' : 'info'}
      showIcon
      title={title}
      description={
        <>
          {say(progressOf(change, environment))}
          {state === 'carrying_out' && (
            <Progress percent={percentDone(change)} showInfo={false} size="small" />
          )}
        </>
      }
      action={
        change.mayAbandon ? (
          <ConfirmButton
            type="default"
            question={title}
            consequence={say(msg('ask_abandon_change', { id }))}
            act={() => api.call('POST /changes/:changeId/abandon', { params: { changeId: id } })}
          >
            {say(msg('abandon_change'))}
          </ConfirmButton>
        ) : (
          change.mayCancel && (
            <Button
              size="small"
              loading={cancel.isPending}
              onClick={() => cancel.mutate({ params: { changeId: id } })}
            >
              {say(msg('cancel_change'))}
            </Button>
          )
        )
      }
    />
  );
}

/** The project's long requests, whoever made them and from wherever. */
export default function ChangesUnderWay({ changes }: { changes: ChangeView[] }): ReactNode {
  return (
    <div className={styles.list}>
      {changes.map((change) => (
        <ChangeNotice key={change.id} change={change} />
      ))}
    </div>
  );
}
