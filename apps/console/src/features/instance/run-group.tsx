import type { InstanceDetail } from '@daywheel/core/api/instances';
import { msg } from '@daywheel/core/messages/message';
import { Checkbox, Flex } from 'antd';
import { type ReactNode, useState } from 'react';
import { useApiQuery } from '../../api/hooks';
import { useApiPreview } from '../../api/previewed';
import { defineMessages, plural } from '../../i18n/messages';
import { useSay } from '../../i18n/say';
import { DialogButton } from '../../ui/dialog-button';
import { InstanceLink } from '../../ui/instance-link';
import { Panel } from '../../ui/panel';
import { PreviewDialog } from '../../ui/preview-dialog';
import { StateTag } from '../../ui/state-tag';
import { Instances, StayPaused } from '../operations/preview';

const useMessages = defineMessages({
  en: {
    title: 'Started together',
    key: 'Key',
    back: 'Back',
    cancel: 'Cancel run',
    cancels: (count: number) =>
      `${plural(count, 'instance')} still to end. Those that have not started are dropped, and those running are not rerun automatically.`,
    kill: 'Kill what is running too',
    rerun: 'Rerun failed',
    reruns: (count: number) => `${plural(count, 'instance')} will run, in order.`,
    latest: 'Use the latest versions',
  },
  zh: {
    title: '一同启动的实例',
    key: '键',
    back: '返回',
    cancel: '取消运行',
    cancels: (count) => `还有 ${count} 个实例未结束。尚未开始的将被丢弃，正在运行的不再自动重跑。`,
    kill: '同时终止正在运行的实例',
    rerun: '重跑失败实例',
    reruns: (count) => `${count} 个实例将按顺序运行。`,
    latest: '使用最新版本',
  },
});

const OPTIONS = { cancel: 'kill', rerun: 'latest' } as const;

interface OperationDialogProps {
  instanceId: number;
  operation: keyof typeof OPTIONS;
  onClose: () => void;
}

function OperationDialog({ instanceId, operation, onClose }: OperationDialogProps): ReactNode {
  const t = useMessages();
  const [checked, setChecked] = useState(false);
  const { preview, request, confirm } = useApiPreview(`POST /instances/:instanceId/run-group/${operation}`, {
    params: { instanceId },
    body: { [OPTIONS[operation]]: checked },
  });
  return (
    <PreviewDialog
      title={t[operation]}
      okText={t[operation]}
      cancelText={t.back}
      danger={operation === 'cancel'}
      onOk={() => confirm(onClose)}
      intro={
        <Checkbox checked={checked} onChange={({ target }) => setChecked(target.checked)}>
          {t[OPTIONS[operation]]}
        </Checkbox>
      }
      {...{ preview, request, onClose }}
    >
      {({ touched, stayPaused }) => (
        <>
          <Instances title={operation === 'cancel' ? t.cancels : t.reruns} sample={touched} />
          <StayPaused sample={stayPaused} />
        </>
      )}
    </PreviewDialog>
  );
}

/** The other instances of a manual run with its downstream. A run of one task shows nothing. */
export function RunGroup({ instance }: { instance: InstanceDetail }): ReactNode {
  const t = useMessages();
  const say = useSay();
  const params = { instanceId: instance.id };
  const group = useApiQuery('GET /instances/:instanceId/run-group', { params }).data;
  if (!group || group.instances.length < 2) return null;

  const button = (operation: keyof typeof OPTIONS, refusal: string | null): ReactNode => (
    <DialogButton
      size="small"
      needs="operator"
      refusal={refusal}
      dialog={(close) => <OperationDialog instanceId={instance.id} operation={operation} onClose={close} />}
    >
      {t[operation]}
    </DialogButton>
  );
  return (
    <Panel title={t.title}>
      <Flex vertical gap={12}>
        <span>
          {say(msg(`run_group_${group.state}`))}
          {group.key && (
            <span className="muted">
              {' '}
              {t.key} <code>{group.key}</code>
            </span>
          )}
        </span>
        <Flex vertical gap={6} style={{ maxHeight: 320, overflowY: 'auto' }}>
          {group.instances.map((member) => (
            <Flex key={`${member.project}/${member.task}`} justify="space-between" gap={8}>
              <span className="ellipsis">
                <InstanceLink instance={{ ...member, planTime: null }} />
              </span>
              <StateTag state={member.state!} reason={member.reason} />
            </Flex>
          ))}
        </Flex>
        <Flex gap={8} wrap>
          {button('rerun', group.rerunnable > 0 ? null : say(msg('run_has_no_failure')))}
          {button('cancel', group.unended > 0 ? null : say(msg('run_has_ended')))}
        </Flex>
      </Flex>
    </Panel>
  );
}
