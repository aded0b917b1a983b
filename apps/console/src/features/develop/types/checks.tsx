import { SQL_CONNECTIONS } from '@daywheel/core/definition/types/sql';
import { Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { REQUIRED } from '../../../ui/form-dialog';
import { ConnectionQuestion } from '../code/connection-input';
import { CheckList } from '../data/check-list';
import { useMessages } from '../data/messages';
import type { Editor } from './editor';

export const checks: Editor = { Settings: CheckList, Questions };

function Questions(): ReactNode {
  const t = useMessages();
  return (
    <>
      <ConnectionQuestion path={['checks', 0, 'connection']} types={SQL_CONNECTIONS} />
      <Form.Item name={['checks', 0, 'table']} label={t.table} rules={REQUIRED}>
        <Input placeholder="dwd.orders" />
      </Form.Item>
    </>
  );
}
