import type { Change } from '../model/change.ts';
import {
  type Eviction,
  type LateRow,
  SHOWN_ENTRIES,
  type Snapshot,
  type StateEntry,
  shortened,
} from '../model/snapshot.ts';
import type { InputEvent, Table } from '../model/table.ts';
import type { Step } from '../model/trace.ts';
import type { Row } from '../model/values.ts';
import { allOf } from '../model/words.ts';
import { inputsOf, nodesOf } from '../sql/plan/node.ts';
import type { PlanNode } from '../sql/plan/plan.ts';
import { type Held, keyText, timeWords } from './runtime/held.ts';
import type { Observer, Operator, Output } from './runtime/operator.ts';
import type { VirtualClock } from './runtime/virtual-clock.ts';

/** Of what one operator waits for, the soonest. */
const SHOWN_WAITS = 4;

export interface Recording {
  /** The ids of the operators to take a snapshot of after every event. */
  readonly inspected?: ReadonlySet<number>;
  readonly evictions: boolean;
}

/** Notes what a replay loses on the way, and on request all that its operators hold. */
export class Recorder implements Observer {
  readonly #clock: VirtualClock;
  readonly #tables: readonly Table[];
  readonly #inspected: Recording['inspected'];
  readonly #operators: Operator[] = [];
  readonly #emitted = new Map<Operator, Change[]>();
  #dropped: { node: PlanNode; late: LateRow }[] = [];
  #evicted: Eviction[] = [];
  #evictions = 0;
  /** Nothing expires before this time, so most moves of the clock need no look at the state. */
  #nextExpiry = Number.NEGATIVE_INFINITY;

  constructor(clock: VirtualClock, tables: readonly Table[], { inspected, evictions }: Recording) {
    this.#clock = clock;
    this.#tables = tables;
    this.#inspected = inspected;
    if (evictions) clock.beforeMove = (time) => this.#noteEvictions(time);
  }

  watch(operator: Operator, output: Output): Output {
    this.#operators.push(operator);
    if (!this.#inspected?.has(operator.node.id)) return output;
    const changes: Change[] = [];
    this.#emitted.set(operator, changes);
    const receiver: Output['receiver'] = {
      push(kind, row, input) {
        changes.push({ kind, row });
        output.receiver.push(kind, row, input);
      },
      advance: (watermark, input) => output.receiver.advance(watermark, input),
    };
    return { ...output, receiver };
  }

  dropped({ node, watermark }: Operator, row: Row, input: number): void {
    const from = inputsOf(node)[input];
    if (from) this.#dropped.push({ node: from, late: { operator: node.id, columns: from.columns, row, watermark } });
  }

  /** The step, with what was noted during its event. */
  close(step: Step, event?: InputEvent): Step {
    if (!this.#inspected && this.#dropped.length + this.#evictions === 0) return step;
    const dropped = this.#dropped.map(({ node, late }) => this.#asInput(late, node, event));
    const [evicted, omittedEvictions] = [this.#evicted, this.#evictions - this.#evicted.length];
    [this.#dropped, this.#evicted, this.#evictions] = [[], [], 0];
    return {
      ...step,
      ...(dropped.length > 0 && { dropped }),
      ...(evicted.length > 0 && { evicted }),
      ...(omittedEvictions > 0 && { omittedEvictions }),
      ...(this.#inspected && {
        operators: [...this.#emitted].map(([one, changes]) => this.#snapshot(one, changes)).sort((a, b) => a.id - b.id),
      }),
    };
  }

  /** Where only projections lie between a table and the operator, the student knows the row best as it came in. */
  #asInput(late: LateRow, from: PlanNode, event: InputEvent | undefined): LateRow {
    const direct = nodesOf(from).every(({ kind }) => kind === 'source' || kind === 'calc');
    const table = direct && event?.type === 'row' && this.#tables.find(({ name }) => name === event.table);
    if (table) return { ...late, columns: table.columns, row: event.row };
    return { ...late, columns: withoutBlanks(from, late.columns), row: withoutBlanks(from, late.row) };
  }

  #noteEvictions(time: number): void {
    if (this.#clock.shortestTtl === Number.POSITIVE_INFINITY || time < this.#nextExpiry) return;
    this.#nextExpiry = this.#clock.now + this.#clock.shortestTtl;
    for (const operator of this.#operators) {
      for (const held of this.#live(operator)) {
        const { expires = Number.POSITIVE_INFINITY } = held;
        if (expires > time) this.#nextExpiry = Math.min(this.#nextExpiry, expires);
        else if (this.#evictions++ < SHOWN_ENTRIES)
          this.#evicted.push({ operator: operator.node.id, ...entryOf(operator, held) });
      }
    }
  }

  /** Some operators, like Flink's, clear an expired entry only when they next come across it. */
  #live(operator: Operator): Held[] {
    return [...operator.held()].filter(({ expires }) => expires === undefined || expires > this.#clock.now);
  }

  #snapshot(operator: Operator, changes: Change[]): Snapshot {
    const held = this.#live(operator);
    const states = [...new Set(held.map(({ state }) => state))];
    const entries = states.flatMap((name) => held.filter(({ state }) => state === name));
    const { eventTime, pending } = operator.pendingTimers();
    const keyColumns = operator.keyColumns();
    return {
      id: operator.node.id,
      watermark: operator.watermark,
      entries: entries.slice(0, SHOWN_ENTRIES).map((one) => entryOf(operator, one)),
      omittedEntries: Math.max(0, held.length - SHOWN_ENTRIES),
      timers: pending.slice(0, SHOWN_ENTRIES).map(({ time, key }) => ({
        time,
        key: shortened(keyText(key, keyColumns)),
        ...(!eventTime && { processingTime: true }),
      })),
      omittedTimers: Math.max(0, pending.length - SHOWN_ENTRIES),
      waiting: this.#waiting(operator, held, eventTime),
      emitted: {
        columns: withoutBlanks(operator.node, operator.node.columns),
        changes: changes.splice(0).map(({ kind, row }) => ({ kind, row: withoutBlanks(operator.node, row) })),
      },
    };
  }

  #waiting(operator: Operator, held: readonly Held[], eventTime: boolean): string[] {
    const now = eventTime ? operator.watermark : this.#clock.now;
    const waits = held.flatMap(({ waits }) => waits ?? []).sort((a, b) => a.until - b.until);
    const sentences = waits.slice(0, SHOWN_WAITS).map(({ what, until }) => {
      const goal = eventTime ? this.#holdingBack(operator.node, until) : 'the clock';
      // A timer that was set behind the watermark fires at its next rise.
      return `${shortened(what())} waits for ${until > now ? `${goal} to reach ${timeWords(until)}` : 'the watermark to rise again'}`;
    });
    return waits.length > SHOWN_WAITS
      ? [...sentences, `${waits.length - SHOWN_WAITS} more wait behind them`]
      : sentences;
  }

  /** The tables beneath a node whose watermarks have yet to reach a time. */
  #holdingBack(node: PlanNode, time: number): string {
    const beneath = new Set(nodesOf(node));
    const tables = this.#operators.flatMap(({ node: source, watermark }) =>
      source.kind === 'source' && beneath.has(source) && watermark < time ? [`\`${source.table}\``] : [],
    );
    return allOf([...new Set(tables)]) || 'the watermark';
  }
}

function entryOf(operator: Operator, { state, key, value, expires }: Held): StateEntry {
  const texts = { key: shortened(keyText(key, operator.keyColumns())), value: shortened(value()) };
  return { state, ...texts, ...(expires !== undefined && Number.isFinite(expires) && { expires }) };
}

/**
 * A node's columns, or the values of one of its rows, without the NULLs that only hold a place: that of processing time
 * and, beneath a window aggregate, those of the window's columns.
 */
function withoutBlanks<T>(node: PlanNode, items: readonly T[]): T[] {
  const blanks = node.columns.map(
    ({ name, type }, index) =>
      type.timeAttribute === 'proctime' ||
      (node.kind === 'calc' && node.projection[index]?.kind === 'literal' && /^window_(start|end|time)$/.test(name)),
  );
  return items.filter((_, index) => !blanks[index]);
}
