// The cells of a row that stands for the instances of one `for_each` at one plan time.
import type { ListedInstance } from '@daywheel/core/api/instances';
import { Flex } from 'antd';
import type { ReactNode } from 'react';
import { formatCount } from '../../i18n/messages';
import { useTerms } from '../../i18n/terms';
import { FamilyLink, FamilyName } from '../../ui/family-name';
import { presentStates } from '../../ui/state-bar';
import { ToneTag } from '../../ui/state-tag';

interface FoldedProps {
  row: ListedInstance;
  fold: NonNullable<ListedInstance['fold']>;
}

/** The filters that list just the row's instances. */
function filtersOf({ planTime, kind, backfill }: ListedInstance): Record<string, string | number | null> {
  const date = planTime.slice(0, 10);
  return { from: date, to: date, planTime, kind, backfill };
}

export function FoldedName({ row, fold: { family, states } }: FoldedProps): ReactNode {
  const total = presentStates(states).reduce((sum, { count }) => sum + count, 0);
  return <FamilyName family={family} only={filtersOf(row)} count={total} />;
}

/** Each count leads to its instances. */
export function FoldedStates({ row, fold: { family, states } }: FoldedProps): ReactNode {
  const terms = useTerms();
  return (
    <Flex wrap gap={4}>
      {presentStates(states).map(({ state, count }) => (
        <FamilyLink key={state} family={family} only={{ ...filtersOf(row), state }}>
          <ToneTag tone={state}>
            {terms.state[state]} {formatCount(count)}
          </ToneTag>
        </FamilyLink>
      ))}
    </Flex>
  );
}
