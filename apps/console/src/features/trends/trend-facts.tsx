import { formatShare, formatSignedSpan } from '@daywheel/core/api/trend-text';
import type { TaskTrend } from '@daywheel/core/api/trends';
import { MINUTE } from '@daywheel/core/time/duration';
import type { Ranking } from '@daywheel/core/trends/rankings';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useFormatDate } from '../../i18n/dates';
import { paths } from '../../paths';
import { useProject } from '../../session';
import { Revision } from '../../ui/git-revision';
import { useTimeText } from '../../ui/time';
import { useMessages } from './messages';
import styles from './trends.module.css';

interface Figures {
  headline: string;
  details: (string | false)[];
  tone?: 'failed' | 'retrying';
}

function useFigures(by: Ranking, { now, before, change, runs, failed, reruns, missed }: TaskTrend): Figures {
  const t = useMessages();
  if (now === null) return { headline: t.neverMet, details: [t.missed(missed)], tone: 'failed' };
  const span = formatSignedSpan;
  const was = before !== null && t.beforeWas(by === 'failures' ? formatShare(before) : span(before));
  const tone = change ? 'retrying' : undefined;
  switch (by) {
    case 'duration':
      return {
        headline: t.longer(span(now - before!)),
        details: [`${span(before!)} → ${span(now)}`, before! > 0 && t.ratio(now / before!)],
        tone,
      };
    case 'failures':
      return { headline: t.ofRuns(formatShare(now)), details: [t.counts(runs, failed, reruns), was], tone };
    case 'queued':
      return { headline: t.queuedFor(span(now)), details: [was], tone };
    case 'deadlines':
      return {
        headline: now < 0 ? t.late(span(-now)) : t.toSpare(span(now)),
        details: [was, missed > 0 && t.missed(missed)],
        tone: now < 0 ? 'failed' : tone,
      };
  }
}

export function TrendFacts({ by, trend }: { by: Ranking; trend: TaskTrend }): ReactNode {
  const project = useProject().name;
  const { headline, details, tone } = useFigures(by, trend);
  return (
    <div className={styles.facts}>
      <div>
        <Link className={styles.task} to={paths.task(project, trend.task)}>
          {trend.task}
        </Link>
        {trend.owner && <span className="muted"> · {trend.owner}</span>}
      </div>
      <div className={styles.figures}>
        <strong style={{ color: tone && `var(--${tone})` }}>{headline}</strong>
        <span className="muted">{details.filter(Boolean).join(' · ')}</span>
      </div>
      <Explanation trend={trend} />
    </div>
  );
}

function Explanation({ trend: { task, change, daysLeft } }: { trend: TaskTrend }): ReactNode {
  const t = useMessages();
  const project = useProject().name;
  const formatDate = useFormatDate();
  const timeText = useTimeText();
  if (!change) return null;
  if (change.date === null)
    return (
      <p>
        {t.gradual} {daysLeft !== null && t.runsOut(daysLeft)}
      </p>
    );
  const date = formatDate(change.date, { day: 'numeric', month: 'short' });
  if (!change.publish) return <p>{t.unexplained(date)}</p>;
  const { version, previous, at, by, revision } = change.publish;
  return (
    <p>
      {t.changedWith(date, version)}{' '}
      <Link to={paths.comparison(project, task, previous, version)}>{t.compare(previous, version)}</Link>
      <br />
      <span className="muted">
        {t.publishedBy(by, timeText(Math.floor(Date.parse(at) / MINUTE) * MINUTE))}
        {revision && (
          <>
            {' '}
            · <Revision value={revision} />
          </>
        )}
      </span>
    </p>
  );
}
