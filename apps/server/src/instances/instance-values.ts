import type { InstanceDetail } from '@daywheel/core/api/instances';
import { type ReadValue, SHOWN_VALUE_LENGTH, ValueSources } from '@daywheel/core/parameters/value-sources';
import { parseValues, textOfValue } from '@daywheel/core/parameters/values';
import { Refusal } from '@daywheel/core/refusal';
import { runOrSelf } from '@daywheel/engine/lifecycle/reads/run-or-self';
import { previousSource, upstreamSources } from '@daywheel/engine/lifecycle/values/sources';
import { valuesOf } from '@daywheel/engine/lifecycle/values/store';
import type { Engine } from '@daywheel/engine/runtime/engine';

/** What a rerun would read. Nothing if that is too much to be read. */
async function presentSources(engine: Engine, id: number): Promise<ValueSources | undefined> {
  try {
    return new ValueSources(
      await upstreamSources(engine, id),
      (await previousSource(engine, id)) ?? undefined,
    );
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

export async function readInstanceValues(
  engine: Engine,
  id: number,
): Promise<Pick<InstanceDetail, 'valuesGiven' | 'valuesRead'>> {
  const [row] = await engine.query<{ given: string | null; read: string | null }>(
    `SELECT ${valuesOf('i')} AS given, ${valuesOf('i', 'read')} AS read FROM instance i WHERE id = $1`,
    [id],
  );
  const read = JSON.parse(row?.read ?? '[]') as ReadValue[];
  const sources = read.length > 0 ? await presentSources(engine, await runOrSelf(engine, id)) : undefined;
  const hasChanged = ({ name, text }: ReadValue): boolean => {
    if (!sources) return false;
    const { value } = sources.find(name);
    return text !== (value === undefined ? null : textOfValue(value).slice(0, SHOWN_VALUE_LENGTH));
  };
  return {
    valuesGiven: Object.entries(parseValues(row?.given ?? null)).map(([name, value]) => ({
      name,
      text: value === null ? null : textOfValue(value),
    })),
    valuesRead: read.map((one) => ({ ...one, hasChanged: hasChanged(one) })),
  };
}
