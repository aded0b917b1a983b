import { taskType } from '@daywheel/core/definition/task';
import type { ReactNode } from 'react';
import { Panel } from '../../../ui/panel';
import { useDraft } from '../draft';
import { useMessages } from '../messages';
import { EDITORS } from '../types/table';
import { TypeChooser } from './type-chooser';

export function CodePanel(): ReactNode {
  const t = useMessages();
  const { Settings } = EDITORS[taskType(useDraft().definition)];
  return (
    <Panel title={t.code} extra={<TypeChooser />}>
      <Settings />
    </Panel>
  );
}
