import type { InstanceDetail } from '@daywheel/core/api/instances';
import type { StepView } from '@daywheel/core/api/workflows';
import { Checkbox, Flex, Modal } from 'antd';
import { useState, type ReactNode } from 'react';
import { useApiMutation } from '../../api/hooks';
import { StateTag } from '../../ui/state-tag';
import { useMessages as useOperationMessages } from '../operations/messages';
import { Listing } from '../operations/preview';
import { useMessages } from './messages';
import { stepLabel } from './step-label';

const LISTED = 50;

interface RerunDialogProps {
  run: InstanceDetail;
  steps: StepView[];
  from: StepView | 'failed';
  onClose: () => void;
}

export function RerunDialog({ run, steps, from, onClose }: RerunDialogProps): ReactNode {
  const t = useMessages();
  const operations = useOperationMessages();
  const [latest, setLatest] = useState(false);
  const rerun = useApiMutation('POST /instances/:instanceId/operations', { onSuccess: onClose });
  const unfinished = steps.filter(({ state, operator }) => operator && state !== 'succeeded');
  return (
    <Modal
      open
      width={600}
      title={from === 'failed' ? t.rerunFailed : t.rerunFrom(stepLabel(from.name))}
      okText={operations.instanceOperations.rerun}
      confirmLoading={rerun.isPending}
      onOk={() =>
        rerun.mutate({
          params: { instanceId: run.id },
          body: { operation: 'rerun', fromStep: from === 'failed' ? from : from.id, latest },
        })
      }
      onCancel={onClose}
    >
      <Flex vertical gap={12}>
        <span className="muted">{from === 'failed' ? t.fromFailedEffect : t.fromStepEffect}</span>
        <Checkbox checked={latest} onChange={(event) => setLatest(event.target.checked)}>
          {operations.useLatest}
        </Checkbox>
        <Listing title={t.unfinished(unfinished.length)} total={unfinished.length} listed={LISTED}>
          {unfinished.slice(0, LISTED).map(({ id, name, state }) => (
            <li key={id}>
              <span className="ellipsis">{stepLabel(name)}</span>
              <StateTag state={state} />
            </li>
          ))}
        </Listing>
      </Flex>
    </Modal>
  );
}
