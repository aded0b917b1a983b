import { Skeleton } from 'antd';
import type { ReactElement } from 'react';
import { useLazyModule } from '../ui/lazy-module';

export type Language = 'shell' | 'python' | 'sql' | 'yaml' | 'text';

export interface LineProblem {
  message: string;
  /** From 1. Without it, the first line is marked. */
  line?: number;
  severity?: 'error' | 'warning';
}

/** What may stand in `${ }`, with its value where that is known. */
export interface PlaceholderName {
  name: string;
  value?: string;
}

export interface CodeEditorProps {
  value: string;
  language: Language;
  /** What a screen reader calls it. */
  label: string;
  /** Without it, the code is read-only. */
  onChange?: (value: string) => void;
  /** Shows the value as a change from this text. */
  original?: string;
  problems?: LineProblem[];
  /** Offered while typing. */
  names?: PlaceholderName[];

  minHeight?: number | string;
  maxHeight?: number | string;
}

/** An editor, a read-only listing or a diff. It grows with its text, between the two heights. */
export function CodeEditor({ minHeight = 0, maxHeight = 480, ...props }: CodeEditorProps): ReactElement {
  const CodeMirror = useLazyModule('editor', () => import('./code-mirror'))?.default;
  if (!CodeMirror) return <Skeleton active title={false} style={{ height: minHeight }} />;
  return <CodeMirror minHeight={minHeight} maxHeight={maxHeight} {...props} />;
}
