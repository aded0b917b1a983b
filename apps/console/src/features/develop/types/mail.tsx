import { MAIL_CONNECTIONS } from '@daywheel/core/definition/types/mail';
import { Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { defineMessages } from '../../../i18n/messages';
import { REQUIRED } from '../../../ui/form-dialog';
import { TemplateField } from '../code/code-field';
import { CodeInFile } from '../code/code-in-file';
import { ConnectionField, ConnectionQuestion } from '../code/connection-input';
import styles from '../develop.module.css';
import { useDraft } from '../draft';
import { CheckField, ListField, TextField } from '../fields';
import type { Editor } from './editor';

const useMessages = defineMessages({
  en: {
    from: 'From',
    usualSender: "The connection's sender",
    to: 'To',
    cc: 'Cc',
    bcc: 'Bcc',
    subject: 'Subject',
    body: 'Body',
    html: 'The body is HTML',
    attachments: 'Attachments',
    attachmentsHint: 'Paths of files that were pushed with the task.',
  },
  zh: {
    from: '发件人',
    usualSender: '数据连接的发件人',
    to: '收件人',
    cc: '抄送',
    bcc: '密送',
    subject: '主题',
    body: '正文',
    html: '正文为 HTML',
    attachments: '附件',
    attachmentsHint: '随任务一起推送的文件的路径。',
  },
});

const CONNECTION = { path: ['mail', 'connection'], types: MAIL_CONNECTIONS };

export const mail: Editor = { Settings, Questions };

function Questions(): ReactNode {
  const t = useMessages();
  return (
    <>
      <ConnectionQuestion {...CONNECTION} />
      <Form.Item name={['mail', 'to']} label={t.to} rules={REQUIRED}>
        <Input placeholder="ops@example.com" />
      </Form.Item>
    </>
  );
}

function Settings(): ReactNode {
  const t = useMessages();
  const { definition, set } = useDraft();
  const file = definition.mail?.file;
  return (
    <>
      <div className={styles.row}>
        <ConnectionField {...CONNECTION} />
        <TextField path={['mail', 'from']} label={t.from} placeholder={t.usualSender} />
      </div>
      <ListField path={['mail', 'to']} label={t.to} />
      <div className={styles.row}>
        <ListField path={['mail', 'cc']} label={t.cc} />
        <ListField path={['mail', 'bcc']} label={t.bcc} />
      </div>
      <TextField path={['mail', 'subject']} label={t.subject} />
      <ListField path={['mail', 'attachments']} label={t.attachments} hint={t.attachmentsHint} />
      <CheckField path={['mail', 'html']} label={t.html} />
      {file === undefined ? (
        <TemplateField path={['mail', 'body']} language="text" label={t.body} />
      ) : (
        <CodeInFile file={file} onWriteHere={() => set(['mail', 'file'], undefined)} />
      )}
    </>
  );
}
