import { builtInEntries, type RunContext } from '@daywheel/core/parameters/built-in';
import { environmentOf } from '@daywheel/core/parameters/render';
import { variablesFor } from '@daywheel/core/parameters/variables';
import { Schedule } from '@daywheel/core/schedule/schedule';
import { startOfDay } from '@daywheel/core/time/zone';
import { DatePicker, Flex, Form } from 'antd';
import dayjs from 'dayjs';
import { type ReactNode, useState } from 'react';
import { useApiQuery } from '../../../api/hooks';
import { environment } from '../../../environment';
import { useProject } from '../../../session';
import { useTerms } from '../../../i18n/terms';
import { DataTable } from '../../../ui/data-table';
import { useToday } from '../../../ui/now';
import { Nothing, Time } from '../../../ui/time';
import { useDraft } from '../draft';
import { ListField } from '../fields';
import { PairsField } from '../pairs-field';
import { useProjectVariables } from '../project-variables';
import { useMessages } from './messages';
import { useDraftTiming } from './timing';

/** These variables depend on earlier runs, so they cannot be previewed for a date. */
const KNOWN_AT_RUN_TIME = /^(attempt_id|last_executed_|last_succeeded_)/;

/** The first instance on or after a date. */
function useRunOn(date: string): RunContext {
  const { task, definition } = useDraft();
  const timing = useDraftTiming();
  const timezone = timing?.timezone ?? task.timezone;
  const midnight = startOfDay(date, timezone);
  const slot = timing && Schedule.of(timing).next(midnight - 1);
  return {
    task: { id: task.id, name: task.name, owner: definition.owner },
    attemptId: 0,
    environment,
    timezone,
    timing,
    planTime: slot?.planTime ?? midnight,
    sessionTime: slot?.sessionTime ?? midnight,
    lastExecutedSessionTime: null,
    lastSucceededSessionTime: null,
  };
}

export function ParameterSettings(): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  const { definition, problemAt } = useDraft();
  const [date, setDate] = useState(useToday());
  const run = useRunOn(date);
  const variables = useProjectVariables();
  const results = problemAt(['params'])
    ? undefined
    : environmentOf(
        variablesFor(run, definition.params, {}, undefined, undefined, (name) => variables?.get(name)),
      );
  return (
    <>
      <Form.Item label={t.valuesOn} htmlFor="values-on">
        <Flex gap={12} align="center" wrap>
          <DatePicker
            id="values-on"
            disabled={false}
            allowClear={false}
            value={dayjs(date)}
            onChange={(day) => day && setDate(day.format('YYYY-MM-DD'))}
          />
          <span className="muted">
            {terms.field.planTime} <Time value={run.planTime} zone={run.timezone} />
          </span>
        </Flex>
      </Form.Item>
      <PairsField
        path={['params']}
        label={t.params}
        hint={t.paramsHint}
        addLabel={t.addParam}
        results={results}
      />
      <PairsField path={['env']} label={t.env} hint={t.envHint} addLabel={t.addVariable} />
      <ConnectionsField />
      <h3>{t.builtIn}</h3>
      <BuiltInVariables run={run} />
    </>
  );
}

function ConnectionsField(): ReactNode {
  const t = useMessages();
  const connections = useApiQuery(
    'GET /projects/:project/connections',
    { params: { project: useProject().name } },
    { enabled: !useDraft().readOnly },
  );
  const names = connections.data?.map(({ name }) => name);
  return (
    <ListField path={['connections']} label={t.connections} hint={t.connectionsHint} suggestions={names} />
  );
}

function BuiltInVariables({ run }: { run: RunContext }): ReactNode {
  const t = useMessages();
  const terms = useTerms();
  return (
    <DataTable
      rowKey="name"
      pagination={{ pageSize: 8, showSizeChanger: false }}
      dataSource={builtInEntries(run).map(([name, value]) => ({ name, value }))}
      columns={[
        { title: terms.field.name, render: (_, { name }) => <code>{`\${${name}}`}</code> },
        {
          title: terms.field.value,
          render: (_, { name, value }) =>
            KNOWN_AT_RUN_TIME.test(name) ? (
              <span className="muted">{t.atRunTime}</span>
            ) : (
              value || <Nothing />
            ),
        },
      ]}
    />
  );
}
