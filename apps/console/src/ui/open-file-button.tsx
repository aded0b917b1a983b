import { UploadOutlined } from '@ant-design/icons';
import { Button, Upload } from 'antd';
import type { ReactNode } from 'react';

interface OpenFileButtonProps {
  accept: string;
  onOpen: (file: File) => Promise<void>;
  children: string;
}

/** Hands a file of the user's to the page. Nothing is sent anywhere. */
export function OpenFileButton({ accept, onOpen, children }: OpenFileButtonProps): ReactNode {
  return (
    <Upload accept={accept} showUploadList={false} beforeUpload={(file) => onOpen(file).then(() => false)}>
      <Button size="small" icon={<UploadOutlined aria-hidden />}>
        {children}
      </Button>
    </Upload>
  );
}
