import { UploadOutlined } from '@ant-design/icons';
import { App, Button, Upload } from 'antd';
import prettyBytes from 'pretty-bytes';
import type { ReactNode } from 'react';
import { useTerms } from '../i18n/terms';

interface OpenFileButtonProps {
  accept: string;
  maxBytes: number;
  /** UTF-8 by default. */
  encoding?: string;
  onOpen: (text: string) => void;
  children: string;
}

/** Hands the text of a file of the user's to the page. Nothing is sent anywhere. */
export function OpenFileButton(props: OpenFileButtonProps): ReactNode {
  const { accept, maxBytes, encoding, onOpen, children } = props;
  const terms = useTerms();
  const { message } = App.useApp();
  const open = async (file: File): Promise<false> => {
    if (file.size > maxBytes)
      void message.error(terms.fileTooLarge(prettyBytes(maxBytes, { maximumFractionDigits: 1 })));
    else onOpen(new TextDecoder(encoding).decode(await file.arrayBuffer()));
    return false;
  };
  return (
    <Upload accept={accept} showUploadList={false} beforeUpload={open}>
      <Button size="small" icon={<UploadOutlined aria-hidden />}>
        {children}
      </Button>
    </Upload>
  );
}
