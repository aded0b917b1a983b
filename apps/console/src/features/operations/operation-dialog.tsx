import type { OperationRefusal } from '@daywheel/core/lifecycle/operations';
import { Alert, App, Input } from 'antd';
import { useState, type ReactNode } from 'react';
import type { PreviewedRequest } from '../../api/previewed';
import { PreviewDialog } from '../../ui/preview-dialog';
import { useMessages } from './messages';
import styles from './operations.module.css';
import { Listing } from './preview';

interface Outcome {
  stayPaused: { total: number };
  results: { task: string | null; refusal: OperationRefusal | null }[];
}

interface OperationDialogProps<Preview> extends PreviewedRequest<Preview, { comment?: string }> {
  /** The verb: on the button, and in the title. */
  name: string;
  /** Names what was chosen, unless that is one thing. */
  counted: (count: number) => string;
  explanation: string;
  danger: boolean;
  /** What is wrong with something that was typed. */
  problem?: string;
  /** Choices that change the preview. */
  options: ReactNode;
  children: (preview: Preview) => ReactNode;
  onDone: (() => void) | undefined;
  onClose: () => void;
}

function refusalsIn({ results }: Outcome): OperationRefusal[] {
  return results.flatMap(({ refusal }) => refusal ?? []);
}

/** Says what an operation will touch, and afterwards how it went. */
export function OperationDialog<Preview extends Outcome>(props: OperationDialogProps<Preview>): ReactNode {
  const { name, preview, request, onClose } = props;
  const t = useMessages();
  const { message } = App.useApp();
  const [comment, setComment] = useState('');

  const chosen = preview.data?.results;
  const subject = chosen ? (chosen.length === 1 && chosen[0]?.task) || props.counted(chosen.length) : '…';

  function report(outcome: Outcome): void {
    const refusals = refusalsIn(outcome);
    const done = outcome.results.length - refusals.length;
    if (refusals[0])
      void message.warning(t.partlyDone(name, done, refusals.length, t.refusals[refusals[0]]), 8);
    else if (outcome.stayPaused.total > 0)
      void message.warning(`${t.done(name, done)} ${t.stayPaused(outcome.stayPaused.total)}`, 8);
    else void message.success(t.done(name, done));
    props.onDone?.();
    onClose();
  }

  return (
    <PreviewDialog
      title={t.title(name, subject)}
      okText={name}
      danger={props.danger}
      refusal={chosen?.some(({ refusal }) => refusal === null) ? (props.problem ?? null) : t.nothingToDo}
      intro={
        <>
          <span className="muted">{props.explanation}</span>
          {props.options}
        </>
      }
      onOk={() => props.confirm(report, { comment: comment.trim() || undefined })}
      {...{ preview, request, onClose }}
    >
      {(shown) => (
        <>
          <Refusals outcome={shown} />
          {props.children(shown)}
          <Input
            aria-label={t.comment}
            placeholder={t.comment}
            value={comment}
            onChange={(event) => setComment(event.target.value)}
          />
        </>
      )}
    </PreviewDialog>
  );
}

/** Items that the operation passes over, grouped by the reason. */
function Refusals({ outcome }: { outcome: Outcome }): ReactNode {
  const t = useMessages();
  const refusals = refusalsIn(outcome);
  if (refusals[0] && outcome.results.length === 1)
    return <Alert type="warning" showIcon title={t.refusals[refusals[0]]} />;
  return (
    <Listing title={t.passedOver(refusals.length)} total={refusals.length} listed={refusals.length} warning>
      {[...new Set(refusals)].map((refusal) => {
        const items = outcome.results.filter((result) => result.refusal === refusal);
        return (
          <li key={refusal}>
            <div className={styles.refusal}>
              {t.refusals[refusal]}
              <div className="muted ellipsis">
                {[...new Set(items.slice(0, 10).map(({ task }) => task))].join(', ')}
              </div>
            </div>
            <strong>{items.length}</strong>
          </li>
        );
      })}
    </Listing>
  );
}
