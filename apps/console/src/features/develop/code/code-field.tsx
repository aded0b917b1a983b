import { lineOf } from '@daywheel/core/definition/fault';
import { type ReactNode, useMemo } from 'react';
import { CodeEditor, type Language, type LineProblem } from '../../../editor/code-editor';
import { useSay } from '../../../i18n/say';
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
  const { definition, readOnly, set, problemAt, faults } = useDraft();
  const message = problemAt(path);
  const say = useSay();
  const [setting] = path;
  const marks = useMemo(() => {
    const own = faults.filter((fault) => fault.path[0] === setting);
    if (own.length > 0) return own.map((fault) => ({ message: say(fault.message), line: lineOf(fault) }));
    return message ? [{ message }] : (problems ?? []);
  }, [faults, setting, message, problems, say]);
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
