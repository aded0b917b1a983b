import type { InstanceDetail, WaitView } from '@daywheel/core/api/instances';
import { instanceRefusal } from '@daywheel/core/lifecycle/operations';
import { msg } from '@daywheel/core/messages/message';
import type { ReactNode } from 'react';
import { defineMessages } from '../../i18n/messages';
import { useSay } from '../../i18n/say';
import { ActionButton } from '../../ui/action-button';
import { Panel } from '../../ui/panel';
import { Time } from '../../ui/time';
import { useMessages as useOperationMessages } from '../operations/messages';
import { useOpenOperation } from '../operations/operation-host';
import { Fact } from './facts';
import styles from './instance.module.css';

const useMessages = defineMessages({
  en: {
    title: 'Wait for data',
    kinds: { file: 'File', sql: 'Query', http: 'URL', shell: 'Command' },
    state: 'State',
    since: 'Since',
    lastProbe: 'Last probe',
    answer: 'Answer',
    nextProbe: 'Next probe',
  },
  zh: {
    title: '等待数据',
    kinds: { file: '文件', sql: '查询', http: 'URL', shell: '命令' },
    state: '状态',
    since: '开始等待',
    lastProbe: '上次探测',
    answer: '探测结果',
    nextProbe: '下次探测',
  },
});

export function DataWait({ instance, wait }: { instance: InstanceDetail; wait: WaitView }): ReactNode {
  const t = useMessages();
  const say = useSay();
  const names = useOperationMessages().instanceOperations;
  const open = useOpenOperation();
  const { id, project, timezone } = instance;
  // While it is being probed, the diagnosis above has this button.
  const mayWaiveAhead = wait.state === 'idle' && !instanceRefusal('waive-wait', instance);
  const waive = mayWaiveAhead && (
    <ActionButton
      size="small"
      needs="operator"
      onClick={() => open({ on: 'instances', operation: 'waive-wait', project, target: { ids: [id] } })}
    >
      {names['waive-wait']}
    </ActionButton>
  );
  const timeFact = (name: string, time: string | null): ReactNode =>
    time && (
      <Fact name={name}>
        <Time value={time} zone={timezone} seconds />
      </Fact>
    );
  return (
    <Panel title={t.title} extra={waive}>
      <dl className={styles.facts}>
        <Fact name={t.kinds[wait.kind]}>
          <code>{wait.target}</code>
        </Fact>
        <Fact name={t.state}>{say(msg(`wait_${wait.state}`))}</Fact>
        {timeFact(t.since, wait.since)}
        {timeFact(t.lastProbe, wait.probedAt)}
        {wait.answer && <Fact name={t.answer}>{wait.answer}</Fact>}
        {timeFact(t.nextProbe, wait.nextProbeAt)}
      </dl>
    </Panel>
  );
}
