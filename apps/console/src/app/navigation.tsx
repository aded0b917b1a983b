import {
  AlertOutlined,
  AuditOutlined,
  CalendarOutlined,
  ClusterOutlined,
  CodeOutlined,
  DashboardOutlined,
  FieldTimeOutlined,
  HistoryOutlined,
  LineChartOutlined,
  SettingOutlined,
  TableOutlined,
  UnorderedListOutlined,
} from '@ant-design/icons';
import type { ReactNode } from 'react';
import { NavLink } from 'react-router';
import styles from './frame.module.css';
import { useMessages } from './messages';
import { OpenAlerts } from './open-alerts';
import { WaitingRequests } from './waiting-requests';
import { paths } from '../paths';
import { useProject } from '../session';

const GROUPS = [
  {
    name: 'operate',
    sections: [
      { name: 'today', path: '', Icon: DashboardOutlined },
      { name: 'timeline', path: 'timeline', Icon: FieldTimeOutlined },
      { name: 'instances', path: 'instances', Icon: UnorderedListOutlined },
      { name: 'tasks', path: 'tasks', Icon: CalendarOutlined },
      { name: 'tables', path: 'tables', Icon: TableOutlined },
      { name: 'backfills', path: 'backfills', Icon: HistoryOutlined },
      { name: 'trends', path: 'trends', Icon: LineChartOutlined },
      { name: 'alerts', path: 'alerts', Icon: AlertOutlined },
    ],
  },
  {
    name: 'build',
    sections: [
      { name: 'develop', path: 'develop', Icon: CodeOutlined },
      { name: 'requests', path: 'requests', Icon: AuditOutlined },
    ],
  },
  {
    name: 'administer',
    sections: [
      { name: 'workers', path: 'workers', Icon: ClusterOutlined },
      { name: 'settings', path: 'settings', Icon: SettingOutlined },
    ],
  },
] as const;

export function Navigation({ onChoose }: { onChoose: () => void }): ReactNode {
  const t = useMessages();
  const project = useProject();
  return (
    <nav className={`side-links ${styles.navigation}`} aria-label={t.menu}>
      {GROUPS.map((group) => (
        <div key={group.name}>
          <div className={styles.group}>{t.groups[group.name]}</div>
          {group.sections.map(({ name, path, Icon }) => (
            <NavLink key={name} to={paths.section(project.name, path)} end={path === ''} onClick={onChoose}>
              <Icon aria-hidden />
              {t.sections[name]}
              {name === 'alerts' && <OpenAlerts />}
              {name === 'requests' && <WaitingRequests />}
            </NavLink>
          ))}
        </div>
      ))}
    </nav>
  );
}
