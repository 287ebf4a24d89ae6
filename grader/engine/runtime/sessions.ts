import { total } from '../../model/arrays.ts';
import type { Key } from './rows.ts';
import { type TimeOrdered, timeOrdered } from './sorted-list.ts';
import type { Timer, TimerQueue } from './timers.ts';
import { isClosed } from './windows.ts';

export interface Session<C> {
  readonly key: Key;
  /** Its start. */
  readonly time: number;
  readonly end: number;
  readonly content: C;
}

export interface SessionContents<C> {
  /** Moves a later session's content into an earlier one's. */
  merge(into: C, from: C): void;
  close(session: Session<C>): void;
}

/** Each key's open sessions. Two that overlap or touch are merged. */
export class Sessions<C> {
  readonly #gap: number;
  readonly #contents: SessionContents<C>;
  readonly #queue: TimerQueue<Session<C>>;
  readonly #open = new Map<Key, TimeOrdered<Session<C>>>();
  readonly #timers = new Map<Session<C>, Timer<Session<C>>>();

  constructor(
    gap: number,
    newQueue: (fire: (session: Session<C>) => void) => TimerQueue<Session<C>>,
    contents: SessionContents<C>,
  ) {
    this.#gap = gap;
    this.#contents = contents;
    this.#queue = newQueue((session) => {
      this.#remove(session);
      contents.close(session);
    });
  }

  /** The content of the session that a row at this time belongs to, or undefined if the row is late. */
  assign(key: Key, time: number, watermark: number, create: () => C): C | undefined {
    const open = this.#open.get(key) ?? timeOrdered();
    const position = open.countUpTo(time);
    const touched = [open.at(position - 1), open.at(position)].filter(
      (session): session is Session<C> =>
        session !== undefined && session.end >= time && session.time <= time + this.#gap,
    );
    const [first, second] = touched;
    const start = Math.min(time, first?.time ?? time);
    const end = Math.max(time + this.#gap, (second ?? first)?.end ?? time);
    if (isClosed(end, watermark)) return undefined;
    if (first?.time === start && first.end === end) return first.content;

    const merged = { key, time: start, end, content: first ? first.content : create() };
    if (second) this.#contents.merge(merged.content, second.content);
    this.#timers.set(merged, this.#queue.add(end - 1, merged));
    for (const session of touched) {
      const timer = this.#timers.get(session);
      if (timer) this.#queue.remove(timer);
      this.#remove(session);
    }
    open.add(merged);
    this.#open.set(key, open);
    return merged.content;
  }

  all(): Iterable<Session<C>> {
    return this.#timers.keys();
  }

  size(sizeOf: (content: C) => number): number {
    return total(this.#timers.keys(), ({ content }) => sizeOf(content));
  }

  #remove(session: Session<C>): void {
    const open = this.#open.get(session.key);
    open?.removeAt(open.countBelow(session.time));
    if (open?.size === 0) this.#open.delete(session.key);
    this.#timers.delete(session);
  }
}
