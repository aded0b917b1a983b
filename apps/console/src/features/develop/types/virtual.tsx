import { ApartmentOutlined } from '@ant-design/icons';
import { msg } from '@daywheel/core/messages/message';
import type { ReactNode } from 'react';
import { useSay } from '../../../i18n/say';
import { EmptyState } from '../../../ui/empty-state';
import { useMessages } from '../messages';
import type { Editor } from './editor';

export const virtual: Editor = { Settings };

function Settings(): ReactNode {
  const t = useMessages();
  const say = useSay();
  return (
    <EmptyState icon={<ApartmentOutlined />} title={t.noCode} hint={say(msg('task_type_virtual_hint'))} />
  );
}
