import { ApiOutlined } from '@ant-design/icons';
import { environmentFlag } from '@daywheel/core/environment';
import { msg } from '@daywheel/core/messages/message';
import type { ReactNode } from 'react';
import { environment } from '../../../environment';
import { defineMessages } from '../../../i18n/messages';
import { useSay } from '../../../i18n/say';
import { EmptyState } from '../../../ui/empty-state';
import { useDraft } from '../draft';
import type { Editor } from './editor';

const useMessages = defineMessages({
  en: { hint: 'For each slot of its schedule, the other system runs:' },
  zh: { hint: '由其他系统为调度的每个周期执行：' },
});

export const external: Editor = { Settings };

function Settings(): ReactNode {
  const t = useMessages();
  const say = useSay();
  const { task } = useDraft();
  return (
    <EmptyState
      icon={<ApiOutlined />}
      title={say(msg('task_type_external_hint'))}
      hint={t.hint}
      action={
        <code>
          daywheel signal {`${task.project}/${task.name}`} --time TIME{environmentFlag(environment)}
        </code>
      }
    />
  );
}
