import type { RowKind } from '../../model/change.ts';
import { pick, type Row } from '../../model/values.ts';
import type { WindowAggregateNode } from '../../sql/plan/nodes/window-aggregate.ts';
import type { Aggregates } from '../runtime/aggregates.ts';
import { type Held, timeWords } from '../runtime/held.ts';
import type { StateSizes } from '../runtime/operator.ts';
import { Sessions } from '../runtime/sessions.ts';
import type { OfSessions } from '../runtime/windows.ts';
import { WindowAggregate } from './window-aggregate.ts';

interface Group {
  readonly keys: Row;
  readonly aggregates: Aggregates;
}

/** Aggregates over SESSION, in either syntax. */
export class SessionAggregate extends WindowAggregate<OfSessions<WindowAggregateNode>> {
  readonly #sessions = new Sessions<Group>(this.node.window.gap, (fire) => this.timers(this.node.eventTime, fire), {
    merge: (into, from) => into.aggregates.merge(from.aggregates),
    close: ({ time, end, content }) => this.emitWindow(content.keys, content.aggregates, time, end),
  });

  push(kind: RowKind, row: Row): void {
    const create = (): Group => ({ keys: pick(row, this.node.keys), aggregates: this.newAggregates() });
    const group = this.#sessions.assign(this.keyOf(row), this.timeOf(row), this.progress, create);
    if (group) group.aggregates.apply(kind, row);
    else this.dropLate(row);
  }

  override stateSizes(): StateSizes {
    return { 'open sessions': this.#sessions.size(({ aggregates }) => aggregates.size) };
  }

  override *held(): Iterable<Held> {
    for (const { key, time, end, content } of this.#sessions.all()) {
      yield this.heldWindow('open sessions', () => `session from ${timeWords(time)}`, end, key, content.aggregates);
    }
  }
}
