import type { TrendDay } from './days';
import { median, scatterOf } from './levels';

const SIDE = 5;
const SHORTEST_SIDE = 3;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]): number => sum(values) / values.length;

function bestOf<Item extends { fit: number }>(items: Item[]): Item | undefined {
  return items.reduce<Item | undefined>(
    (best, item) => (best && best.fit >= item.fit ? best : item),
    undefined,
  );
}

/** The place of the first value after the largest step from `before` to `now`. Null if the rise is gradual. */
export function findStep(values: number[], versions: number[], before: number, now: number): number | null {
  const rise = now - before;
  // Between 0 and 1, so that an outlier weighs no more than any other slow day.
  const shares = values.map((value) => Math.min(Math.max((value - before) / rise, 0), 1));
  const sides = (all: number[], at: number, side: number): [number[], number[]] => [
    all.slice(Math.max(at - side, 0), at),
    all.slice(at, at + side),
  ];
  const gap = ([left, right]: [number[], number[]]): number => mean(right) - mean(left);
  const best = bestOf(
    values
      .map((_, at) => at)
      .slice(SHORTEST_SIDE, 1 - SHORTEST_SIDE)
      .map((at) => ({
        at,
        // Of two days that fit about as well, that of a publish is the likelier.
        fit:
          gap(sides(shares, at, SIDE)) +
          gap(sides(shares, at, Infinity)) +
          (versions[at] === versions[at - 1] ? 0 : 0.1),
      })),
  );
  if (!best) return null;
  const [left, right] = sides(values, best.at, SIDE);
  const jump = median(right) - median(left);
  // Along a straight line, the jump is five times the scatter.
  const isSharp = jump >= 10 * Math.max(scatterOf(left), scatterOf(right));
  return jump >= (rise * 2) / 3 || (jump >= rise / 3 && isSharp) ? best.at : null;
}

/** In twice the log of the likelihood. Chance alone reaches the first in about one history of 200. */
const CERTAIN = 13;
const NEARLY_AS_LIKELY = 4;
const FEWEST_TROUBLED = 3;

function likelihood(troubled: number, runs: number): number {
  const term = (count: number): number => (count > 0 ? 2 * count * Math.log(count / runs) : 0);
  return term(troubled) + term(runs - troubled);
}

/** The place of the day from which clearly more of the runs have failed or been rerun, if there is one. */
export function findTroubleStep(days: TrendDay[]): number | null {
  const [troubled, runs] = [sum(days.map((day) => day.troubled)), sum(days.map((day) => day.runs))];
  const splits: { at: number; fit: number }[] = [];
  const earlier = { troubled: 0, runs: 0 };
  for (const [at, day] of days.entries()) {
    const later = { troubled: troubled - earlier.troubled, runs: runs - earlier.runs };
    const hasDoubled = later.troubled / later.runs >= (2 * earlier.troubled) / earlier.runs;
    if (at >= SHORTEST_SIDE && later.troubled >= FEWEST_TROUBLED && hasDoubled) {
      const apart = likelihood(earlier.troubled, earlier.runs) + likelihood(later.troubled, later.runs);
      splits.push({ at, fit: apart - likelihood(troubled, runs) });
    }
    earlier.troubled += day.troubled;
    earlier.runs += day.runs;
  }
  const best = bestOf(splits);
  if (!best || best.fit < CERTAIN) return null;
  // A fault that strikes now and then first shows some days after its publish.
  const atPublish = splits.filter(
    ({ at, fit }) =>
      at <= best.at &&
      fit >= best.fit - NEARLY_AS_LIKELY &&
      days[at]!.troubledVersion !== days[at - 1]!.version,
  );
  const { at } = bestOf(atPublish) ?? best;
  // A bad day that has passed is no change.
  const since = days.slice(at);
  const badDays = since.filter((day) => day.troubled / day.runs > troubled / runs).length;
  return badDays >= Math.min(SHORTEST_SIDE, since.length) ? at : null;
}
