import { hash } from 'node:crypto';
import { qualifiedName } from '@daywheel/core/environment';
import type { AttemptFailure } from '@daywheel/core/lifecycle/states';
import { msg, translate } from '@daywheel/core/messages/message';
import { partsOfDatabase, type Table } from '@daywheel/core/definition/tables/database';

// The events of OpenLineage 2-0-2. They hold no code, parameter, log or error text, since any of those may hold a secret.

const SPEC = 'https://openlineage.io/spec';
const PRODUCER = 'urn:daywheel';

/** What is known of an attempt when it starts. */
export interface RunFacts {
  project: string;
  environment: string;
  task: string;
  type: string;
  owner: string | null;
  planTime: number;
  startedAt: number;
  reads: Table[];
  writes: Table[];
}

export interface Ending {
  at: number;
  /** Null for a success. `taken_back`: the attempt no longer exists, as when its `when` was false. */
  reason: AttemptFailure | 'taken_back' | null;
  exitCode: number | null;
}

export interface Origin {
  installation: string;
  /** Of the jobs. */
  namespace: string;
}

const iso = (time: number): string => new Date(time).toISOString();

function facet(name: string, version: string, fields: object): object {
  return {
    _producer: PRODUCER,
    _schemaURL: `${SPEC}/facets/${version}/${name}.json#/$defs/${name}`,
    ...fields,
  };
}

/** A UUID of version 7. It has the start in it, since a restored database gives attempts' ids out again. */
function runIdOf(installation: string, attemptId: number, startedAt: number): string {
  const time = startedAt.toString(16).padStart(12, '0');
  const rest = hash('sha256', `${installation} ${attemptId}`);
  return `${time.slice(0, 8)}-${time.slice(8)}-7${rest.slice(0, 3)}-8${rest.slice(3, 6)}-${rest.slice(6, 18)}`;
}

/** A real table has one name, whichever environment uses it. The names that Daywheel makes up say their environment. */
function datasetOf({ database, name }: Table, environment: string): { namespace: string; name: string } {
  const place = partsOfDatabase(database);
  const ownNamespace = (project: string): string =>
    `daywheel://${qualifiedName({ name: project, environment })}`;
  if (place.type === 'declared') {
    // An address may hold a password, or a signature in its query.
    const [, scheme, host, path] = /^([a-z][a-z\d+.-]*):\/\/(?:[^/]*@)?([^/?]*)\/?([^?]*)/i.exec(name) ?? [];
    if (scheme === 'file' && !host) return { namespace: scheme, name: `/${path}` };
    if (scheme) return { namespace: `${scheme}://${host}`, name: path || '/' };
    return { namespace: ownNamespace(place.project), name };
  }
  if (place.type === 'unset')
    return { namespace: `${ownNamespace(place.project)}/${place.connection}`, name };
  return {
    namespace: `${place.type.replace('_', '')}://${place.host}:${place.port}`,
    name: [place.database, name.replaceAll('"', '')].filter(Boolean).join('.'),
  };
}

function eventTypeOf(ending: Ending | null): string {
  if (!ending) return 'START';
  if (!ending.reason) return 'COMPLETE';
  return ['killed', 'worker_lost', 'taken_back'].includes(ending.reason) ? 'ABORT' : 'FAIL';
}

function errorOf({ task }: RunFacts, { reason, exitCode }: Ending): object | undefined {
  if (!reason || reason === 'taken_back') return undefined;
  const status = reason === 'exit_code' && exitCode !== null ? ` (exit code ${exitCode})` : '';
  return facet('ErrorMessageRunFacet', '1-0-1', {
    message: `${task} ${translate(msg(`ended_${reason}`), 'en')}${status}`,
    programmingLanguage: 'unknown',
  });
}

/** The start event, or with an `ending` the end event. The same arguments always give the same event. */
export function runEvent(origin: Origin, attemptId: number, run: RunFacts, ending: Ending | null): object {
  return {
    eventType: eventTypeOf(ending),
    // Receivers put events in order by their times.
    eventTime: iso(ending ? Math.max(ending.at, run.startedAt + 1) : run.startedAt),
    producer: PRODUCER,
    schemaURL: `${SPEC}/2-0-2/OpenLineage.json#/$defs/RunEvent`,
    run: {
      runId: runIdOf(origin.installation, attemptId, run.startedAt),
      facets: {
        nominalTime: facet('NominalTimeRunFacet', '1-0-1', { nominalStartTime: iso(run.planTime) }),
        errorMessage: ending ? errorOf(run, ending) : undefined,
      },
    },
    job: {
      namespace: qualifiedName({ name: origin.namespace, environment: run.environment }),
      name: `${run.project}.${run.task}`,
      facets: {
        jobType: facet('JobTypeJobFacet', '2-0-4', {
          processingType: 'BATCH',
          integration: 'DAYWHEEL',
          jobType: run.type.toUpperCase(),
        }),
        ownership: run.owner
          ? facet('OwnershipJobFacet', '1-0-1', { owners: [{ name: run.owner }] })
          : undefined,
      },
    },
    inputs: run.reads.map((table) => datasetOf(table, run.environment)),
    outputs: run.writes.map((table) => datasetOf(table, run.environment)),
  };
}
