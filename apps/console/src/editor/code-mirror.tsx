import './code-mirror.css';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState, Transaction } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import { defineMessages } from '../i18n/messages';
import type { CodeEditorProps } from './code-editor';
import { completePlaceholders } from './completion';
import { diagnosticOf, extensionsFor } from './extensions';

const usePhrases = defineMessages<Record<string, string>>({
  en: {},
  zh: {
    '$ unchanged lines': '$ 行未变更',
    Completions: '补全',
    Find: '查找',
    Replace: '替换为',
    next: '下一个',
    previous: '上一个',
    all: '全部',
    'match case': '区分大小写',
    regexp: '正则',
    'by word': '全词匹配',
    replace: '替换',
    'replace all': '全部替换',
  },
});

export default function CodeMirror(props: CodeEditorProps): ReactElement {
  const { value, language, label, original, problems, onChange, minHeight, maxHeight } = props;
  const phrases = usePhrases();
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const editable = onChange !== undefined;
  const currentValue = useEffectEvent(() => value);
  const currentNames = useEffectEvent(() => props.names ?? []);
  const report = useEffectEvent((text: string) => onChange?.(text));
  // A diff folds what is unchanged only when it is created.
  const diffed = original === undefined ? undefined : value;

  useEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (docChanged && !transactions.some((change) => change.annotation(Transaction.remote)))
        report(state.doc.toString());
    });
    const extensions = [
      extensionsFor({ language, label, original, phrases, editable }),
      editable ? completePlaceholders(() => currentNames()) : [],
      listener,
    ];
    const created = new EditorView({
      parent: parent.current ?? undefined,
      state: EditorState.create({ doc: currentValue(), extensions }),
    });
    setView(created);
    return () => created.destroy();
  }, [language, label, original, diffed, phrases, editable]);

  useEffect(() => {
    if (!view || view.state.doc.toString() === value) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: value },
      annotations: Transaction.remote.of(true),
    });
  }, [view, value]);

  useEffect(() => {
    if (!view || !problems) return;
    const diagnostics = problems.map((problem) => diagnosticOf(problem, view.state.doc));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [view, problems]);

  return <div ref={parent} className="code-editor" style={{ minHeight, maxHeight }} />;
}
