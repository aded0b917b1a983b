import type { InstanceDetail } from '@daywheel/core/api/instances';
import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { useApiQuery } from '../../api/hooks';
import { defineMessages } from '../../i18n/messages';
import { InstanceLink } from '../../ui/instance-link';

const useMessages = defineMessages({
  en: {
    valueChanged: 'A value that it read has changed since. Rerun it to use the new one.',
    newer: 'above it has succeeded since this ended, so this result may be out of date.',
  },
  zh: {
    valueChanged: '它读取的传递值此后已变化。重跑后才会使用新的值。',
    newer: '是它的上游，在本实例结束之后才成功，因此本结果可能已过时。',
  },
});

/** Shown on every tab, so that a result from old values or old data does not pass for a current one. */
export function Outdated({ instance }: { instance: InstanceDetail }): ReactNode {
  const t = useMessages();
  const { id, state, reason, valuesRead, upstreamCount } = instance;
  const hasChanged = valuesRead.some((value) => value.hasChanged);
  const mayBeOld = (state === 'succeeded' || reason === 'condition') && upstreamCount > 0 && !hasChanged;
  const newer = useApiQuery(
    'GET /instances/:instanceId/newer-upstream',
    { params: { instanceId: id } },
    { enabled: mayBeOld },
  ).data?.upstream;
  if (hasChanged) return <Alert type="warning" showIcon title={t.valueChanged} />;
  if (!mayBeOld || !newer) return null;
  return (
    <Alert
      type="warning"
      showIcon
      title={
        <>
          <InstanceLink instance={newer} /> {t.newer}
        </>
      }
    />
  );
}
