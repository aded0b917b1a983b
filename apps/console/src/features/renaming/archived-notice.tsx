import { Alert } from 'antd';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { useMessages } from './messages';

export default function ArchivedNotice(): ReactNode {
  const t = useMessages();
  const { name, role } = useProject();
  const action = role === 'admin' && <Link to={paths.settings(name, 'general')}>{t.toSettings}</Link>;
  return <Alert type="warning" showIcon title={t.archivedNotice} action={action} />;
}
