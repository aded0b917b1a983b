import { type ReactNode, useMemo } from 'react';
import { CodeEditor, type Language, type LineProblem } from '../../../editor/code-editor';
import { useDraft } from '../draft';
import { useMessages } from '../messages';
import { type Path, valueAt } from '../setting-path';

interface CodeFieldProps {
  path: Path;
  language: Language;
  problems?: LineProblem[];
}

export function CodeField({ path, language, problems }: CodeFieldProps): ReactNode {
  const t = useMessages();
  const { definition, readOnly, set, problemAt } = useDraft();
  const message = problemAt(path);
  const marks = useMemo(() => (message ? [{ message }] : (problems ?? [])), [message, problems]);
  return (
    <CodeEditor
      label={t.code}
      language={language}
      value={valueAt(definition, path) as string}
      problems={marks}
      minHeight={380}
      maxHeight="calc(100vh - 300px)"
      onChange={readOnly ? undefined : (code) => set(path, code)}
    />
  );
}
