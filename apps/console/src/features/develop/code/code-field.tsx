import { lineOf } from '@daywheel/core/definition/fault';
import { type ReactNode, useMemo } from 'react';
import { CodeEditor, type Language, type LineProblem } from '../../../editor/code-editor';
import { useSay } from '../../../i18n/say';
import styles from '../develop.module.css';
import { useDraft } from '../draft';
import { useMessages } from '../messages';
import { type Path, valueAt } from '../setting-path';

interface CodeFieldProps {
  path: Path;
  language: Language;
  /** What a screen reader calls it, if not the code. */
  label?: string;
  problems?: LineProblem[];
  minHeight?: number;
}

/** Code that takes placeholders, with a reminder of how they are written. */
export function TemplateField(props: CodeFieldProps): ReactNode {
  const t = useMessages();
  const { language } = props;
  return (
    <>
      <CodeField {...props} />
      <p className={styles.note}>
        {t.codeHint} {t.readsValues}{' '}
        {language !== 'text' && t.givesValues[language === 'sql' ? 'sql' : 'process']}
      </p>
    </>
  );
}

export function CodeField({ path, language, label, problems, minHeight = 380 }: CodeFieldProps): ReactNode {
  const t = useMessages();
  const { definition, readOnly, set, problemAt, faults } = useDraft();
  const message = problemAt(path);
  const say = useSay();
  const setting = path.join('.');
  const marks = useMemo(() => {
    const own = faults.filter((fault) => fault.path.join('.') === setting);
    if (own.length > 0) return own.map((fault) => ({ message: say(fault.message), line: lineOf(fault) }));
    return message ? [{ message }] : (problems ?? []);
  }, [faults, setting, message, problems, say]);
  return (
    <CodeEditor
      label={label ?? t.code}
      language={language}
      value={(valueAt(definition, path) as string | undefined) ?? ''}
      problems={marks}
      minHeight={minHeight}
      maxHeight="calc(100vh - 300px)"
      onChange={readOnly ? undefined : (code) => set(path, code)}
    />
  );
}
