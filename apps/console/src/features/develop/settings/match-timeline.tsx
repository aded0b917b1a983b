import { matchUpstream } from '@daywheel/core/matching/match';
import type { MatchRule } from '@daywheel/core/matching/rule';
import { Schedule, type Timing } from '@daywheel/core/schedule/schedule';
import { timelineOf } from '@daywheel/core/schedule/timeline';
import { formatTime } from '@daywheel/core/time/zone';
import { memo, type ReactNode } from 'react';
import styles from '../develop.module.css';
import { useMessages } from './messages';
import { slotsAfter } from './timing';

const INSTANCES_SHOWN = 3;
/** More upstream slots than this are drawn as a solid line. */
const MAX_DOTS = 120;
const COLOURS = ['var(--running-fill)', 'var(--queued-fill)', 'var(--paused-fill)'];
const [LEFT, RIGHT, UPSTREAM_Y, OWN_Y] = [74, 430, 12, 56];

interface MatchTimelineProps {
  own: Timing;
  upstream: Timing;
  rule: MatchRule;
  now: number;
}

/** The task's next instances on one lane, each with a fan up to the upstream's slots that it waits for. */
export const MatchTimeline = memo(({ own, upstream, rule, now }: MatchTimelineProps): ReactNode => {
  const t = useMessages();
  const schedule = Schedule.of(own);
  const fans = slotsAfter(schedule, now, INSTANCES_SHOWN).map((slot, index) => {
    const matched = matchUpstream(schedule, slot, timelineOf(upstream), rule);
    const [first = slot.planTime, last = first] = [matched[0]?.planTime, matched.at(-1)?.planTime];
    return { at: slot.planTime, first, last, count: matched.length, colour: COLOURS[index] };
  });
  if (fans.length === 0) return null;

  const times = fans.flatMap(({ at, first, last }) => [at, first, last]);
  const [from, to] = [Math.min(...times), Math.max(...times)];
  const x = (time: number): number => LEFT + ((time - from) / (to - from || 1)) * (RIGHT - LEFT);
  const dots = slotsAfter(Schedule.of(upstream), from - 1, MAX_DOTS + 1).filter((dot) => dot.planTime <= to);
  const isDense = dots.length > MAX_DOTS;
  const colourAt = (time: number): string | undefined =>
    fans.find(({ first, last, count }) => count > 0 && first <= time && time <= last)?.colour;
  const write = (time: number): string => formatTime(time, own.timezone).slice(5, 16).replace('T', ' ');

  return (
    <>
      <svg role="img" aria-label={t.timeline} viewBox="0 0 440 68">
        <Lane y={UPSTREAM_Y} label={t.upstream} thick={isDense} />
        <Lane y={OWN_Y} label={t.thisTask} />
        {fans.map(({ at, first, last, count, colour }) => (
          <g key={at} fill={colour}>
            {count > 0 && (
              <polygon
                points={`${x(at)},${OWN_Y} ${x(first)},${UPSTREAM_Y} ${x(last)},${UPSTREAM_Y}`}
                fillOpacity={0.16}
                stroke={colour}
                strokeLinejoin="round"
              />
            )}
            <circle cx={x(at)} cy={OWN_Y} r={4.5} />
          </g>
        ))}
        {!isDense &&
          dots.map(({ planTime }) => (
            <circle
              key={planTime}
              cx={x(planTime)}
              cy={UPSTREAM_Y}
              r={dots.length > 30 ? 1.6 : 3.5}
              fill={colourAt(planTime) ?? 'var(--waiting-fill)'}
            />
          ))}
      </svg>
      {fans.map(({ at, first, last, count, colour }) => (
        <p key={at} className={styles.note} style={{ marginTop: 2 }}>
          <svg width={14} height={8} aria-hidden>
            <circle cx={4} cy={4} r={4} fill={colour} />
          </svg>
          {t.waitsFor(write(at), count, count > 1 ? `${write(first)} – ${write(last)}` : write(first))}
        </p>
      ))}
    </>
  );
});

function Lane({ y, label, thick }: { y: number; label: string; thick?: boolean }): ReactNode {
  return (
    <>
      <text y={y + 4} fill="var(--muted)">
        {label}
      </text>
      <line x1={LEFT} x2={RIGHT} y1={y} y2={y} stroke="var(--strong-line)" strokeWidth={thick ? 4 : 1} />
    </>
  );
}
