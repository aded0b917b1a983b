import {
  CheckCircleFilled,
  ClockCircleOutlined,
  CloseCircleFilled,
  EditOutlined,
  HourglassOutlined,
  MinusCircleOutlined,
  PauseCircleFilled,
  PlayCircleFilled,
  ReloadOutlined,
  StopOutlined,
  SyncOutlined,
} from '@ant-design/icons';
import type { InstanceState, Reason, TaskState } from '@daywheel/core/lifecycle/states';
import type { CSSProperties, ReactNode } from 'react';
import { useTerms } from '../i18n/terms';
import { useProject, useProjects } from '../session';
import styles from './state-tag.module.css';

const ICONS = {
  waiting: ClockCircleOutlined,
  queued: HourglassOutlined,
  running: SyncOutlined,
  retrying: ReloadOutlined,
  paused: PauseCircleFilled,
  succeeded: CheckCircleFilled,
  failed: CloseCircleFilled,
  skipped: MinusCircleOutlined,
} satisfies Record<InstanceState, unknown>;

const TASK_LOOKS = {
  draft: { tone: 'waiting', Icon: EditOutlined },
  scheduling: { tone: 'succeeded', Icon: PlayCircleFilled },
  paused: { tone: 'paused', Icon: PauseCircleFilled },
  offline: { tone: 'skipped', Icon: StopOutlined },
} as const;

/** A state's colours for text and its background. Bars and cells use `var(--<state>-fill)`. */
export function stateColours(state: InstanceState): CSSProperties {
  return { color: `var(--${state})`, background: `var(--${state}-tint)` };
}

/** `decorative` where the word stands beside it. */
export function StateIcon({ state, decorative }: { state: InstanceState; decorative?: boolean }): ReactNode {
  const Icon = ICONS[state];
  return (
    <Icon
      style={{ color: `var(--${state})` }}
      aria-label={useTerms().state[state]}
      aria-hidden={decorative}
    />
  );
}

/** A tag in the colours of an instance's state, for the states of other things. */
export function ToneTag(props: { tone: InstanceState; icon?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <span className={styles.tag} style={stateColours(props.tone)}>
      {props.icon ?? <StateIcon state={props.tone} decorative />}
      {props.children}
    </span>
  );
}

export function StateTag({ state, reason }: { state: InstanceState; reason?: Reason | null }): ReactNode {
  const terms = useTerms();
  return (
    <ToneTag tone={state}>
      {terms.state[state]}
      {reason && <span className={styles.reason}> · {terms.reason(reason)}</span>}
    </ToneTag>
  );
}

/** A task is not called scheduling while its project's schedules are off. */
export function useTaskStateName(): (state: TaskState, project?: string) => string {
  const terms = useTerms();
  const own = useProject();
  const projects = useProjects();
  return (state, project) => {
    const { schedulesOn } = projects.find(({ name }) => name === project) ?? own;
    return state === 'scheduling' && !schedulesOn ? terms.onlineUnscheduled : terms.taskState[state];
  };
}

export function TaskStateTag({ state }: { state: TaskState }): ReactNode {
  const { tone, Icon } = TASK_LOOKS[state];
  return (
    <ToneTag tone={tone} icon={<Icon aria-hidden />}>
      {useTaskStateName()(state)}
    </ToneTag>
  );
}
