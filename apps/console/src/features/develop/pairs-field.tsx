import { DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Form, Input, Typography } from 'antd';
import { type ReactNode, useState } from 'react';
import { useTerms } from '../../i18n/terms';
import styles from './develop.module.css';
import { useDraft } from './draft';
import { useMessages } from './messages';
import { type Path, valueAt } from './setting-path';

type Pair = [name: string, value: string];

interface PairsFieldProps {
  path: Path;
  label: string;
  hint?: string;
  addLabel: string;
  /** The value of each entry with its placeholders filled in. */
  results?: Record<string, string>;
}

/** A map of names to texts. It keeps its own rows, so that one can be blank while it is typed. */
export function PairsField({ path, label, hint, addLabel, results }: PairsFieldProps): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const draft = useDraft();
  const [rows, setRows] = useState(() => Object.entries(valueAt(draft.definition, path) ?? {}) as Pair[]);
  const change = (next: Pair[]): void => {
    setRows(next);
    const filled = next.filter(([name, value]) => name || value);
    draft.set(path, filled.length > 0 ? Object.fromEntries(filled) : undefined);
  };
  const repeated = rows.find(([name], index) => name && rows.findIndex(([other]) => other === name) < index);
  const problem = repeated ? t.repeatedName(repeated[0]) : draft.problemAt(path);

  const statusOf = (name: string) =>
    name === repeated?.[0] || draft.problemAt([...path, name]) ? 'error' : undefined;

  return (
    <Form.Item
      label={label}
      extra={hint}
      help={problem && <Typography.Text type="danger">{problem}</Typography.Text>}
    >
      {rows.map(([name, value], index) => (
        <div key={index} className={styles.pair}>
          <Input
            status={statusOf(name)}
            aria-label={`${label}: ${terms.field.name}`}
            placeholder={terms.field.name}
            value={name}
            onChange={({ target }) => change(rows.with(index, [target.value, value]))}
          />
          <Input.TextArea
            status={statusOf(name)}
            aria-label={`${label}: ${terms.field.value}`}
            placeholder={terms.field.value}
            autoSize={{ maxRows: 6 }}
            value={value}
            onChange={({ target }) => change(rows.with(index, [name, target.value]))}
          />
          <Button
            type="text"
            aria-label={t.remove(name)}
            icon={<DeleteOutlined />}
            onClick={() => change(rows.toSpliced(index, 1))}
          />
          {results && Object.hasOwn(results, name) && results[name] !== value && (
            <code>= {results[name]}</code>
          )}
        </div>
      ))}
      <Button size="small" icon={<PlusOutlined aria-hidden />} onClick={() => change([...rows, ['', '']])}>
        {addLabel}
      </Button>
    </Form.Item>
  );
}
