import { DeleteOutlined } from '@ant-design/icons';
import type { TaskMatch } from '@daywheel/core/api/tasks';
import type { Dependency } from '@daywheel/core/definition/task';
import { Button, Flex, Form, Pagination } from 'antd';
import { type ReactNode, useState } from 'react';
import { useConditionTerms } from '../../../i18n/conditions';
import { useProject } from '../../../session';
import { TaskPicker } from '../../tasks/task-picker';
import styles from '../develop.module.css';
import { useDraft } from '../draft';
import { CheckField, ChoiceField, TextField } from '../fields';
import { useMessages as useDevelopMessages } from '../messages';
import { AutoDependency } from './auto-dependency';
import { DependencyMatch } from './dependency-match';
import { useMessages } from './messages';
import { TagHolders, TagPicker } from './tag-dependency';

const PAGE_SIZE = 5;

export function DependencySettings(): ReactNode {
  const t = useMessages();
  const project = useProject();
  const conditions = useConditionTerms();
  const { task, definition, set } = useDraft();
  const [chosenPage, setPage] = useState(1);
  const dependencies = definition.depends_on ?? [];
  const byHand = [...dependencies.entries()].filter(([, { auto }]) => !auto);
  const page = Math.min(chosenPage, Math.ceil(byHand.length / PAGE_SIZE) || 1);
  const first = (page - 1) * PAGE_SIZE;

  const append = (dependency: Dependency): void => {
    set(['depends_on'], [...dependencies, dependency]);
    setPage(Infinity);
  };
  const add = (match: TaskMatch): void => {
    const name = match.project === project.name ? match.name : `${match.project}/${match.name}`;
    append(match.output ? { output: match.output } : { task: name });
  };
  const remove = (index: number): void =>
    set(['depends_on'], dependencies.length > 1 ? dependencies.toSpliced(index, 1) : undefined);
  const refusalOf = (match: TaskMatch): string | null => {
    if (match.id === task.id) return t.isItself;
    if (match.state === 'draft') return t.notPublished;
    return match.frequency || !definition.schedule ? null : t.hasNoSchedule;
  };

  return (
    <>
      <Form.Item label={t.addUpstream} htmlFor="add-upstream">
        <TaskPicker id="add-upstream" placeholder={t.findUpstream} refusalOf={refusalOf} onPick={add} />
      </Form.Item>
      <TagPicker onPick={(tag) => append({ tag })} />
      <AutoDependency />
      {byHand.slice(first, first + PAGE_SIZE).map(([index, dependency]) => (
        <DependencyCard key={index} dependency={dependency} index={index} onRemove={() => remove(index)} />
      ))}
      <Pagination
        size="small"
        hideOnSinglePage
        showSizeChanger={false}
        current={page}
        pageSize={PAGE_SIZE}
        total={byHand.length}
        onChange={setPage}
      />
      <CheckField path={['depends_on_previous']} label={t.dependsOnPrevious} />
      {(!definition.external || definition.when) && (
        <TextField
          path={['when']}
          label={conditions.when}
          hint={conditions.whenHint}
          placeholder={conditions.example('up.extract.rows > 0')}
        />
      )}
    </>
  );
}

function DependencyCard(props: { dependency: Dependency; index: number; onRemove: () => void }): ReactNode {
  const { dependency, index, onRemove } = props;
  const t = useMessages();
  const { remove } = useDevelopMessages();
  const conditions = useConditionTerms();
  const name = dependency.task ?? dependency.output ?? `#${dependency.tag}`;
  return (
    <div className={styles.dependency} role="group" aria-label={name}>
      <Flex justify="space-between" align="center">
        <span className="ellipsis">
          <strong>{name}</strong> {dependency.output && <span className="muted">{t.output}</span>}
        </span>
        <Button type="text" aria-label={remove(name)} icon={<DeleteOutlined />} onClick={onRemove} />
      </Flex>
      <div className={styles.row} style={{ gridTemplateColumns: '2fr 1fr' }}>
        <ChoiceField
          path={['depends_on', index, 'match']}
          label={t.match}
          choices={t.matches}
          fallback="period"
        />
        <TextField path={['depends_on', index, 'offset']} label={t.offset} placeholder={t.offsetExample} />
      </div>
      <ChoiceField
        path={['depends_on', index, 'on']}
        label={conditions.on}
        choices={conditions.ons}
        fallback="success"
      />
      {dependency.tag === undefined ? (
        <DependencyMatch dependency={dependency} />
      ) : (
        <TagHolders tag={dependency.tag} />
      )}
    </div>
  );
}
