import { DisconnectOutlined, MenuOutlined } from '@ant-design/icons';
import { Button, Select } from 'antd';
import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import { Link, Navigate, Outlet, ScrollRestoration, useLocation, useNavigate, useParams } from 'react-router';
import { useApiQuery } from '../api/hooks';
import { useLiveUpdates } from '../api/live-updates';
import { Elsewhere } from '../features/environments/elsewhere';
import { EnvironmentSwitcher } from '../features/environments/environment-switcher';
import { SchedulesOffNotice } from '../features/environments/schedules';
import { HeldNotice } from '../features/instances/held-notice';
import { OperationHost } from '../features/operations/operation-host';
import { useTerms } from '../i18n/terms';
import { AccountMenu } from './account-menu';
import { AppearanceSwitches } from './appearance-switches';
import { Clock } from './clock';
import styles from './frame.module.css';
import { useMessages } from './messages';
import { Navigation } from './navigation';
import { paths } from '../paths';
import { setLastProject } from '../preferences';
import { ProjectContext, useProject, useProjects } from '../session';
import { SearchBox } from './search-box';

const ArchivedNotice = lazy(() => import('../features/renaming/archived-notice'));
const ChangesUnderWay = lazy(() => import('./changes-under-way'));

export function Frame(): ReactNode {
  const t = useMessages();
  const params = useParams();
  const { pathname, search } = useLocation();
  const projects = useProjects();
  const project = projects.find(({ name }) => name === params.project);
  const renamed = projects.find(({ oldNames }) => oldNames.includes(params.project ?? ''));
  const connected = useLiveUpdates();
  const [menuOpen, setMenuOpen] = useState(false);
  useEffect(() => project && setLastProject(project.name), [project]);

  if (!project && renamed)
    return (
      <Navigate replace to={pathname.replace(/^\/projects\/[^/]+/, paths.today(renamed.name)) + search} />
    );
  if (!project) return <Elsewhere project={params.project} />;
  return (
    <ProjectContext value={project}>
      <div className={styles.frame}>
        <a className={styles.skip} href="#content">
          {t.skipToContent}
        </a>
        <header className={styles.header}>
          <Button
            className={styles.menuButton}
            type="text"
            aria-label={t.menu}
            aria-expanded={menuOpen}
            icon={<MenuOutlined />}
            onClick={() => setMenuOpen(!menuOpen)}
          />
          <EnvironmentSwitcher />
          <SearchBox />
          <Clock />
          <div className={styles.switches}>
            <AppearanceSwitches />
            <AccountMenu />
          </div>
        </header>
        <aside className={styles.side} data-open={menuOpen}>
          <Link className={styles.brand} to={paths.today(project.name)}>
            <img src="/logo.svg" alt="" width={22} height={22} />
            Daywheel
          </Link>
          <ProjectSwitcher />
          <Navigation onChoose={() => setMenuOpen(false)} />
          <div className={styles.sideSwitches}>
            <AppearanceSwitches />
            <AccountMenu />
          </div>
        </aside>
        <main id="content" className={styles.content} key={project.name}>
          {!connected && (
            <p role="status" className={styles.disconnected}>
              <DisconnectOutlined aria-hidden /> {t.disconnected}
            </p>
          )}
          <Suspense>{project.archived && <ArchivedNotice />}</Suspense>
          <HeldNotice />
          <SchedulesOffNotice />
          <OperationHost>
            <Outlet />
          </OperationHost>
        </main>
      </div>
      <LongRequests />
      <ScrollRestoration />
    </ProjectContext>
  );
}

function LongRequests(): ReactNode {
  const { name } = useProject();
  const changes = useApiQuery('GET /changes', {}).data?.filter(({ project }) => project === name);
  return <Suspense>{changes?.length ? <ChangesUnderWay changes={changes} /> : null}</Suspense>;
}

function ProjectSwitcher(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const navigate = useNavigate();
  return (
    <Select
      aria-label={terms.field.project}
      prefix={<span className="muted">{terms.field.project}</span>}
      showSearch
      value={useProject().name}
      options={useProjects().map(({ name, archived }) => ({
        value: name,
        label: archived ? t.archived(name) : name,
      }))}
      onChange={(name) => void navigate(paths.today(name))}
    />
  );
}
