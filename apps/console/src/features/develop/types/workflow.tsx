import { moduleOf } from '@daywheel/core/definition/types/table';
import { MAX_CODE_LENGTH } from '@daywheel/core/limits';
import { Alert, Flex } from 'antd';
import { type ReactNode, useMemo } from 'react';
import type { LineProblem } from '../../../editor/code-editor';
import { useTerms } from '../../../i18n/terms';
import { OpenFileButton } from '../../../ui/open-file-button';
import { CodeField } from '../code/code-field';
import { CodeInFile } from '../code/code-in-file';
import { useWorkflowCheck } from '../code/workflow-check';
import { useDraft } from '../draft';
import { useMessages } from '../messages';
import type { Editor } from './editor';

const PATH = ['workflow', 'text'];

export const workflow: Editor = { Settings };

function Settings(): ReactNode {
  const { definition, set } = useDraft();
  const { file, text = '' } = definition.workflow ?? {};
  if (file === undefined) return <WorkflowCode text={text} />;
  return <CodeInFile file={file} onWriteHere={() => set(['workflow'], moduleOf('workflow').starter)} />;
}

function WorkflowCode({ text }: { text: string }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const { set } = useDraft();
  const check = useWorkflowCheck(text);
  const findings = useMemo(
    (): LineProblem[] => [
      ...(check?.problems ?? []),
      ...(check?.notes ?? []).map((note) => ({ ...note, severity: 'warning' as const })),
    ],
    [check],
  );
  return (
    <Flex vertical gap={8}>
      <CodeField path={PATH} language="yaml" problems={findings} />
      {findings.map(({ message: finding, line, severity = 'error' }, index) => (
        <Alert key={index} type={severity} showIcon title={line ? terms.atLine(line, finding) : finding} />
      ))}
      <Flex justify="space-between" gap={12}>
        <span className="muted">{t.workflowHint}</span>
        <OpenFileButton accept=".dig" maxBytes={MAX_CODE_LENGTH} onOpen={(opened) => set(PATH, opened)}>
          {t.uploadWorkflow}
        </OpenFileButton>
      </Flex>
    </Flex>
  );
}
