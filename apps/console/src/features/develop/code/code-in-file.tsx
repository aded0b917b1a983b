import { FileTextOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { EmptyState } from '../../../ui/empty-state';
import { useMessages } from '../messages';

/** Stands in for the editor while the code is in a pushed file. */
export function CodeInFile({ file, onWriteHere }: { file: string; onWriteHere: () => void }): ReactNode {
  const t = useMessages();
  return (
    <EmptyState
      icon={<FileTextOutlined />}
      title={file}
      hint={t.codeInFile}
      action={<Button onClick={onWriteHere}>{t.writeHere}</Button>}
    />
  );
}
