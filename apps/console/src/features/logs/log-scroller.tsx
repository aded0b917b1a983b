import { Component, createRef, type ReactNode } from 'react';
import { LogText } from './log-text';
import styles from './log-viewer.module.css';
import { wholeLines } from './log-window';
import type { Heading, LogWindow } from './use-log';

/** In pixels: how near an end of the window the next part is read. */
const READ_AHEAD = 4000;
const CONTEXT_ABOVE_MATCH = 60;

interface Props {
  label: string;
  window: LogWindow;
  heading: Heading;
  onHeading: (heading: Heading) => void;
  search: string;
  wrap: boolean;
}

/** An edge of a block that a change of the window leaves in place, and how far below the top it was. */
interface Anchor {
  edge: () => number;
  distance: number;
}

/**
 * Holds the text still while parts come and go around it. It is a class because only a class can
 * measure the page just before React changes it.
 */
export class LogScroller extends Component<Props> {
  private readonly ref = createRef<HTMLPreElement>();
  private lastScrollTop = 0;

  // The box shrinks when, say, a failure's diagnosis appears above it. The last lines must stay in view.
  private readonly resizes = new ResizeObserver(() => {
    if (this.props.heading === 'newest') this.box.scrollTop = this.box.scrollHeight;
  });

  private get box(): HTMLPreElement {
    return this.ref.current!;
  }

  override componentDidMount(): void {
    this.showJump();
    this.reportHeading();
    this.resizes.observe(this.box);
  }

  override componentWillUnmount(): void {
    this.resizes.disconnect();
  }

  override getSnapshotBeforeUpdate({ window: before }: Props): Anchor | null {
    const { parts } = this.props.window;
    const kept = parts.findLast(({ from }) => before.parts.some((part) => part.from === from));
    if (!kept) return null;
    const block = this.blockAt(kept.from);
    // The first block gains the start of its first line when an earlier part arrives.
    const growsUpwards = kept.from === before.parts[0]!.from && kept !== parts[0];
    const edge = () => block.offsetTop + (growsUpwards ? block.offsetHeight : 0);
    return { edge, distance: edge() - this.box.scrollTop };
  }

  override componentDidUpdate(before: Props, _state: unknown, anchor: Anchor | null): void {
    const { window, heading, wrap } = this.props;
    if (window === before.window && wrap === before.wrap) return;
    if (window.jump !== before.window.jump) this.showJump();
    else if (heading === 'newest') this.box.scrollTop = this.box.scrollHeight;
    else if (anchor) this.box.scrollTop = anchor.edge() - anchor.distance;
    this.reportHeading();
  }

  private blockAt(position: number): HTMLElement {
    const index = this.props.window.parts.findLastIndex(({ from }) => from <= position);
    return this.box.querySelector(`[data-from="${this.props.window.parts[index]!.from}"]`)!;
  }

  private showJump(): void {
    const { to } = this.props.window.jump;
    this.lastScrollTop = Infinity;
    this.box.scrollTop =
      to === 'end' ? this.box.scrollHeight : this.blockAt(to).offsetTop - CONTEXT_ABOVE_MATCH;
  }

  private reportHeading(): void {
    const { window, heading, onHeading } = this.props;
    const last = window.parts.at(-1)!;
    const above = this.box.scrollTop;
    // The view follows the log until the reader scrolls up. A scroll caused by new text or a resize does not count.
    const stayed = heading === 'newest' && above >= this.lastScrollTop;
    this.lastScrollTop = above;
    const below = this.box.scrollHeight - above - this.box.clientHeight;
    // More is loaded only near either end. If the two zones overlapped, a short log would load both ways for ever.
    const near = Math.min(READ_AHEAD, (above + below) / 4);
    if (stayed || (below < 4 && (heading === 'newest' || last.to >= last.size))) onHeading('newest');
    else if (below <= near) onHeading('later');
    else onHeading(above <= near ? 'earlier' : null);
  }

  override render(): ReactNode {
    const { label, window, search, wrap } = this.props;
    return (
      <pre
        ref={this.ref}
        className={styles.text}
        data-wrap={wrap}
        role="log"
        aria-live="off"
        aria-label={label}
        tabIndex={0}
        onScroll={() => this.reportHeading()}
      >
        {wholeLines(window.parts).map(({ from, text }) => (
          <div key={from} data-from={from}>
            <LogText text={text} search={search} />
          </div>
        ))}
      </pre>
    );
  }
}
