import type { ReactNode } from 'react';
import { defineMessages } from '../i18n/messages';

const useMessages = defineMessages({
  en: { notSet: 'Not set', empty: 'Empty' },
  zh: { notSet: '未设置', empty: '空' },
});

/** The value of one of the project's variables. Null is for one that is not set. */
export function VariableValue({ value }: { value: string | null }): ReactNode {
  const t = useMessages();
  if (!value) return <span className="muted">{value === null ? t.notSet : t.empty}</span>;
  return <code style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{value}</code>;
}
