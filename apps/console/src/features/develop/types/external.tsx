import { ApiOutlined } from '@ant-design/icons';
import { msg } from '@daywheel/core/messages/message';
import type { ReactNode } from 'react';
import { defineMessages } from '../../../i18n/messages';
import { useSay } from '../../../i18n/say';
import { EmptyState } from '../../../ui/empty-state';
import type { Editor } from './editor';

const useMessages = defineMessages({
  en: { hint: 'Give it a schedule. The other system then runs, for each slot:' },
  zh: { hint: '请为它设置调度周期。之后由其他系统为每个周期执行：' },
});

export const external: Editor = { Settings };

function Settings(): ReactNode {
  const t = useMessages();
  const say = useSay();
  return (
    <EmptyState
      icon={<ApiOutlined />}
      title={say(msg('task_type_external_hint'))}
      hint={t.hint}
      action={<code>daywheel signal PROJECT/TASK --time TIME</code>}
    />
  );
}
