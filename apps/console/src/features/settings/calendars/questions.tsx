import type { Answer, Meaning, Question } from '@daywheel/core/calendar/questions';
import { Alert, Button, Flex, Radio } from 'antd';
import { type ReactNode, useState } from 'react';
import { useTerms } from '../../../i18n/terms';
import { ActionButton } from '../../../ui/action-button';
import { optionsOf } from '../../../ui/options';
import { useMessages } from './messages';

interface QuestionsProps {
  questions: Question[];
  onAnswer: (answers: Answer[]) => void;
  onCancel: () => void;
}

/** Asks what a file's unclear labels mean. Nothing is chosen in advance, since that would be a guess. */
export function Questions({ questions, onAnswer, onCancel }: QuestionsProps): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const [chosen, setChosen] = useState(new Map<string, Meaning>());
  const answers = questions.flatMap(({ label }) => {
    const meaning = chosen.get(label);
    return meaning ? [{ label, meaning }] : [];
  });
  const fields = (
    <Flex vertical gap={12}>
      {questions.map(({ label, date, name, count }) => (
        <div key={label}>
          <div>
            <strong>{label}</strong> {t.example(`${date} ${name}`.trim(), count - 1)}
          </div>
          <Radio.Group
            aria-label={label}
            options={optionsOf({ ...t.kinds, leave_out: t.leaveOut })}
            value={chosen.get(label)}
            onChange={({ target }) => setChosen(new Map(chosen).set(label, target.value as Meaning))}
          />
        </div>
      ))}
      <Flex gap={8}>
        <ActionButton
          size="small"
          type="primary"
          refusal={answers.length < questions.length ? t.answerAll : null}
          onClick={() => onAnswer(answers)}
        >
          {t.addAnswered}
        </ActionButton>
        <Button size="small" onClick={onCancel}>
          {terms.cancel}
        </Button>
      </Flex>
    </Flex>
  );
  return <Alert type="warning" title={t.unclear} description={fields} />;
}
