import { CheckOutlined, DownOutlined } from '@ant-design/icons';
import type { EnvironmentView } from '@daywheel/core/api/environments';
import { Dropdown } from 'antd';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { addressIn, environment } from '../../environment';
import { paths } from '../../paths';
import { useEnvironments, useProject } from '../../session';
import styles from './environments.module.css';
import { useMessages } from './messages';

/** The same page there. An id belongs to one environment, and a task may not be in both, so those give their list. */
function counterpart({ name, projects }: EnvironmentView, project: string, pathname: string): string {
  if (!projects.includes(project)) return addressIn(name, paths.today(projects[0]!));
  const [page = '', part = ''] = pathname.split('/').slice(3);
  return addressIn(name, paths.section(project, page === 'settings' ? `${page}/${part}` : page));
}

export function EnvironmentSwitcher(): ReactNode {
  const t = useMessages();
  const project = useProject().name;
  const { pathname } = useLocation();
  const items = [
    ...useEnvironments().map((other) => ({
      key: other.name,
      extra: other.name === environment && <CheckOutlined aria-hidden />,
      label:
        other.name === environment ? (
          other.name
        ) : (
          <a href={counterpart(other, project, pathname)}>{other.name}</a>
        ),
    })),
    { type: 'divider' as const },
    { key: ' manage', label: <Link to={paths.settings(project, 'environments')}>{t.manage}</Link> },
  ];
  return (
    <Dropdown menu={{ items }} trigger={['click']} autoFocus>
      <button type="button" className={styles.switcher} aria-label={t.current(environment)}>
        <span className={styles.label}>{t.environment}</span>
        <strong className="ellipsis">{environment}</strong>
        <DownOutlined aria-hidden />
      </button>
    </Dropdown>
  );
}
