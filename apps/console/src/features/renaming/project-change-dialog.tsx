import type { ProjectChange } from '@daywheel/core/api/project-changes';
import { qualifiedName } from '@daywheel/core/environment';
import { msg } from '@daywheel/core/messages/message';
import { Alert, App, Checkbox } from 'antd';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { call, refreshLiveQueries } from '../../api/hooks';
import { usePreviewed } from '../../api/previewed';
import { useSay } from '../../i18n/say';
import { useTerms } from '../../i18n/terms';
import { useProject } from '../../session';
import { DataTable } from '../../ui/data-table';
import { PreviewDialog } from '../../ui/preview-dialog';
import { useSettled } from '../../ui/settled';
import { LabelledInput } from './labelled-input';
import { useMessages } from './messages';
import styles from './renaming.module.css';

export type Deed = 'rename' | 'archive' | 'restore' | 'delete';

/** A workflow that only requires the project stays online either way. */
const hasDownstream = ({ dependents }: ProjectChange): boolean =>
  dependents.first.some(({ fate }) => fate !== 'requires');

export function ProjectChangeDialog({ deed, onClose }: { deed: Deed; onClose: () => void }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const say = useSay();
  const navigate = useNavigate();
  const { message } = App.useApp();
  const project = useProject();
  const [isChecked, setChecked] = useState(false);
  const [typed, setTyped] = useState(deed === 'rename' ? project.name : '');
  const name = useSettled((deed === 'rename' && typed.trim()) || project.name);
  const choices = {
    rename: { name },
    archive: { downstream: isChecked },
    restore: { keepOffline: isChecked },
    delete: {},
  }[deed];
  const { confirm, ...previewed } = usePreviewed([deed, project.name, choices], async (stage, signal) => {
    const input = { params: { project: project.name }, body: { ...choices, ...stage }, signal };
    const answer = await call(`POST /projects/:project/${deed}`, input);
    // The page may have gone with its project by now, and this dialog with it.
    if (answer.applied) void message.success(say(msg(`done_project_${deed}`)));
    if (answer.applied && deed === 'delete') await refreshLiveQueries().then(() => navigate('/'));
    return answer;
  });
  const isUnnamed = deed === 'rename' && name === project.name;
  const refusals = [
    isUnnamed && t.typeNewName,
    deed === 'rename' && name !== typed.trim() && terms.awaitPreview,
    Boolean(previewed.preview.data?.obstacles.length) && t.cannotYet,
    deed === 'delete' && typed.trim() !== project.name && t.typeToDelete(project.name),
  ];
  const choice = (label: string): ReactNode => (
    <Checkbox checked={isChecked} onChange={({ target }) => setChecked(target.checked)}>
      {label}
    </Checkbox>
  );
  return (
    <PreviewDialog
      title={t.titles[deed](deed === 'rename' ? project.name : qualifiedName(project))}
      okText={t.deeds[deed]}
      danger={deed === 'archive' || deed === 'delete'}
      refusal={refusals.find((refusal) => refusal !== false)}
      intro={deed === 'rename' && <LabelledInput label={t.newName} value={typed} onChange={setTyped} />}
      onOk={() => confirm(onClose)}
      onClose={onClose}
      {...previewed}
    >
      {(preview) => (
        <>
          {!isUnnamed && <Effects {...preview} />}
          {deed === 'archive' && (isChecked || hasDownstream(preview)) && choice(t.downstream)}
          {deed === 'restore' && choice(t.keepOffline)}
          {deed === 'delete' && (
            <LabelledInput label={t.typeToDelete(project.name)} value={typed} onChange={setTyped} />
          )}
        </>
      )}
    </PreviewDialog>
  );
}

function Effects({ effects, obstacles, dependents: { total, first } }: ProjectChange): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const say = useSay();
  return (
    <>
      <ul className={styles.effects}>
        {effects.map((effect) => (
          <li key={effect}>{effect}</li>
        ))}
      </ul>
      {total > 0 && (
        <>
          <strong>
            {say(msg('dependents_heading'))} ({total})
          </strong>
          <DataTable
            rowKey={({ project, task }) => `${project}/${task}`}
            dataSource={first}
            pagination={{ pageSize: 6, hideOnSinglePage: true, showSizeChanger: false }}
            columns={[
              { title: terms.field.project, dataIndex: 'project' },
              { title: terms.field.task, dataIndex: 'task' },
              { title: t.fate, render: (_, { fate }) => say(msg(`fate_${fate}`)) },
            ]}
          />
          {total > first.length && (
            <span className="muted">{say(msg('and_more', { count: total - first.length }))}</span>
          )}
        </>
      )}
      {obstacles.map((obstacle) => (
        <Alert key={obstacle} type="warning" showIcon title={obstacle} />
      ))}
    </>
  );
}
