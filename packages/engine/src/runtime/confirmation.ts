import { hash } from 'node:crypto';
import type { Confirmable, Previewed } from '@daywheel/core/api/confirmation';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

const DIGEST_LENGTH = 8;

function digestOf(effect: string): string {
  return hash('sha256', effect, 'base64url').slice(0, DIGEST_LENGTH);
}

/**
 * Checks a request against the preview that it confirms. A plan lists its effects as text, with equal text for
 * equal effects. The preview's fingerprint holds their digests, and a confirmation may have fewer effects but no
 * other. A request without a fingerprint is not checked.
 */
export class Confirmation {
  /** The time to plan for. It is the preview's, so that what has fallen due since is left out. */
  readonly asOf: number;
  /** The ids that a filter matched in the preview. */
  readonly chosen?: number[];
  /** What the preview covered, in the plan's own terms, where that is too much to list as effects. */
  readonly extent?: string;
  private readonly shown?: Set<string>;

  constructor(
    private readonly request: Confirmable,
    now: number,
  ) {
    this.asOf = now;
    if (request.dryRun || request.fingerprint === undefined) return;
    const [at = '', chosen = '', digests = '', extent = ''] = request.fingerprint.split('.');
    this.extent = extent;
    this.asOf = Math.min(Number(at), now);
    this.chosen = chosen.split('-').slice(0, -1).map(Number);
    this.shown = new Set(digests.match(new RegExp(`.{${DIGEST_LENGTH}}`, 'g')));
  }

  /** Leaves out the items that the preview did not show. If that is all of them, they stay, for `check` to refuse. */
  narrow<Item>(items: Item[], effectOf: (item: Item) => string): Item[] {
    const { shown } = this;
    const kept = shown ? items.filter((item) => shown.has(digestOf(effectOf(item)))) : items;
    return kept.length > 0 ? kept : items;
  }

  /** Gives a preview its fingerprint, and refuses a confirmation with an effect that its preview did not show. */
  check(effects: () => string[], chosen: number[] = [], extent?: string): Previewed {
    const { shown } = this;
    if (this.request.dryRun) {
      const digests = [...new Set(effects())].map(digestOf);
      const parts = [this.asOf, chosen.map((id) => `${id}-`).join(''), digests.join('')];
      return { fingerprint: (extent ? [...parts, extent] : parts).join('.') };
    }
    if (shown && !effects().every((effect) => shown.has(digestOf(effect)))) {
      throw new Refusal('outdated', msg('preview_outdated'));
    }
    return {};
  }
}
