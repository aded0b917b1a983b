import { LogoutOutlined, UserOutlined } from '@ant-design/icons';
import { Button, Dropdown } from 'antd';
import type { ReactNode } from 'react';
import { useApiMutation } from '../api/hooks';
import { useMessages } from './messages';
import { useMe } from '../session';

export function AccountMenu(): ReactNode {
  const t = useMessages();
  const me = useMe();
  const signOut = useApiMutation('DELETE /session', { onSuccess: () => location.assign('/') });
  const items = [
    { key: 'out', icon: <LogoutOutlined aria-hidden />, label: t.signOut, onClick: () => signOut.mutate({}) },
  ];
  return (
    <Dropdown menu={{ items }} trigger={['click']} autoFocus>
      <Button type="text" icon={<UserOutlined aria-hidden />}>
        {me.name}
      </Button>
    </Dropdown>
  );
}
