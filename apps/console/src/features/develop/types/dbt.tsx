import { Form, Input } from 'antd';
import { type ReactNode, useState } from 'react';
import { defineMessages } from '../../../i18n/messages';
import { REQUIRED } from '../../../ui/form-dialog';
import styles from '../develop.module.css';
import { useDraft } from '../draft';
import { Field, TextField } from '../fields';
import { PairsField } from '../pairs-field';
import { type Path, valueAt } from '../setting-path';
import type { Editor } from './editor';

const useMessages = defineMessages({
  en: {
    folder: 'Project folder',
    folderHint:
      'Among the pushed files. For a project that is on the worker, add --project-dir to the arguments.',
    nodes: 'Nodes to build',
    nodesHint: 'For a task for each model, push a task file with dbt: { project_dir, select }.',
    skip: 'Leave out',
    target: 'Target',
    profiles: 'Folder of profiles.yml',
    command: 'dbt program',
    vars: 'dbt variables',
    addVar: 'Add a variable',
    args: 'More arguments, one on each line',
  },
  zh: {
    folder: '项目文件夹',
    folderHint: '位于推送的文件中。如果项目在执行节点上，请在参数中加上 --project-dir。',
    nodes: '要构建的节点',
    nodesHint: '要为每个模型生成任务，请推送含有 dbt: { project_dir, select } 的任务文件。',
    skip: '排除',
    target: '目标环境',
    profiles: 'profiles.yml 所在文件夹',
    command: 'dbt 程序',
    vars: 'dbt 变量',
    addVar: '添加变量',
    args: '其他参数（每行一个）',
  },
});

export const dbt: Editor = { Settings, Questions };

function Questions(): ReactNode {
  const t = useMessages();
  return (
    <>
      <Form.Item name={['dbt', 'project_dir']} label={t.folder} extra={t.folderHint}>
        <Input placeholder="." />
      </Form.Item>
      <Form.Item name={['dbt', 'nodes', 0]} label={t.nodes} extra={t.nodesHint} rules={REQUIRED}>
        <Input placeholder="orders" />
      </Form.Item>
    </>
  );
}

function Settings(): ReactNode {
  const t = useMessages();
  return (
    <>
      <LinesField path={['dbt', 'nodes']} label={t.nodes} hint={t.nodesHint} />
      <LinesField path={['dbt', 'skip']} label={t.skip} />
      <div className={styles.row}>
        <TextField path={['dbt', 'project_dir']} label={t.folder} hint={t.folderHint} placeholder="." />
        <TextField path={['dbt', 'command']} label={t.command} placeholder="dbt" />
      </div>
      <div className={styles.row}>
        <TextField path={['dbt', 'target']} label={t.target} />
        <TextField path={['dbt', 'profiles_dir']} label={t.profiles} />
      </div>
      <PairsField path={['dbt', 'vars']} label={t.vars} addLabel={t.addVar} />
      <LinesField path={['dbt', 'args']} label={t.args} placeholder="--full-refresh" />
    </>
  );
}

/** A selector or an argument may have commas in it, and an argument may come twice. */
function LinesField({
  placeholder,
  ...field
}: {
  path: Path;
  label: string;
  hint?: string;
  placeholder?: string;
}): ReactNode {
  const { definition, set } = useDraft();
  const [text, setText] = useState(() => ((valueAt(definition, field.path) ?? []) as string[]).join('\n'));
  return (
    <Field<string[]> {...field}>
      {({ id }) => (
        <Input.TextArea
          {...{ id, placeholder }}
          autoSize={{ maxRows: 8 }}
          value={text}
          onChange={({ target: { value } }) => {
            setText(value);
            const lines = value.split('\n').filter((line) => line.trim() !== '');
            // Without its last setting, the task would lose its type.
            set(field.path, lines.length > 0 || field.path.at(-1) === 'nodes' ? lines : undefined);
          }}
        />
      )}
    </Field>
  );
}
