import { at, total } from '../../model/arrays.ts';
import type { RowKind } from '../../model/change.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import { pick, type Row } from '../../model/values.ts';
import type { Expr } from '../../sql/expressions/expr.ts';
import type { MatchNode } from '../../sql/plan/nodes/match.ts';
import { type Attempt, Attempts, rowsTaken, type Taken } from '../patterns/attempts.ts';
import { type Accepts, automatonOf, endBehind, takingMoves } from '../patterns/automaton.ts';
import { type MatchEvaluator, matchEvaluator } from '../patterns/readings.ts';
import { type Held, timeWords, waitingRow } from '../runtime/held.ts';
import { Operator, type StateSizes } from '../runtime/operator.ts';
import { type Key, keySelector, rowComparator, timeAt } from '../runtime/rows.ts';
import { type TimeOrdered, timeOrdered } from '../runtime/sorted-list.ts';

interface Partition {
  readonly key: Key;
  /** By time, until that has come. */
  readonly waiting: TimeOrdered<{ readonly time: number; readonly row: Row }>;
  readonly timers: Set<number>;
  begun: Attempts;
  /** Each waits until no match that began before it can still come. */
  readonly complete: Attempts;
}

const NOT_YET = Number.POSITIVE_INFINITY;

/**
 * MATCH_RECOGNIZE. It holds each row until the watermark has passed it, and then offers it to every match that has begun
 * in its partition. A match that does not take the very next row is over.
 */
export class Match extends Operator<MatchNode> {
  readonly #keyOf = keySelector(this.node.keys);
  readonly #compare = rowComparator(this.node.order.slice(1));
  readonly #fresh: Attempt = {
    state: automatonOf(this.node.pattern),
    last: undefined,
    start: NOT_YET,
    startTime: NOT_YET,
  };
  readonly #conditions = this.node.pattern.map(({ condition }) => condition && this.#evaluator(condition));
  readonly #measures = this.node.measures.map((measure) => this.#evaluator(measure));
  readonly #partitions = new Map<Key, Partition>();
  readonly #timers = this.timers<Partition>(this.node.eventTime, (partition, time) => {
    partition.timers.delete(time);
    this.#catchUp(partition, this.node.eventTime ? this.watermark : this.clock.now);
  });
  #rows = 0;

  push(_kind: RowKind, row: Row): void {
    const { eventTime, order } = this.node;
    const time = eventTime ? timeAt(row, at(order, 0).column) : this.clock.now;
    if (eventTime && time <= this.watermark) {
      this.dropLate(row);
      return;
    }
    const partition = this.#partitionOf(this.#keyOf(row));
    this.meter.store(row);
    partition.waiting.add({ time, row });
    if (eventTime) this.#setTimer(partition, time);
    else this.#catchUp(partition, time);
  }

  override stateSizes(): StateSizes {
    const partitions = [...this.#partitions.values()];
    return {
      'rows waiting for the watermark': total(partitions, ({ waiting }) => waiting.size),
      'rows of matches that have begun': total(partitions, rowsHeld),
    };
  }

  override *held(): Iterable<Held> {
    for (const { key, waiting, begun, complete } of this.#partitions.values()) {
      for (const { time, row } of waiting)
        yield waitingRow('rows waiting for the watermark', key, this.words(row), time);
      for (const { last, startTime } of [...complete.all, ...begun.all]) {
        const value = (): string =>
          `${rowsTaken(last)
            .map(({ variable }) => this.node.pattern[variable]?.name)
            .join(' ')}, from ${timeWords(startTime)}`;
        if (last) yield { state: 'rows of matches that have begun', key, value };
      }
    }
  }

  #evaluator(expr: Expr): MatchEvaluator {
    return matchEvaluator(expr, this.node, { compiler: this.compiler, meter: this.meter }, this);
  }

  #partitionOf(key: Key): Partition {
    let partition = this.#partitions.get(key);
    if (!partition) {
      partition = { key, waiting: timeOrdered(), timers: new Set(), begun: new Attempts(), complete: new Attempts() };
      partition.begun.add(this.#fresh);
      this.#partitions.set(key, partition);
    }
    return partition;
  }

  #setTimer(partition: Partition, time: number): void {
    if (partition.timers.has(time)) return;
    partition.timers.add(time);
    this.#timers.add(time, partition);
  }

  /** Flink does all that is due in a partition at its first timer, before it turns to the next partition. */
  #catchUp(partition: Partition, now: number): void {
    const { waiting, timers, complete, key } = partition;
    for (let next = waiting.at(0); next && next.time <= now; next = waiting.at(0)) {
      const peers: Row[] = [];
      for (let peer = waiting.shiftUpTo(next.time); peer; peer = waiting.shiftUpTo(next.time)) peers.push(peer.row);
      this.#expire(partition, next.time);
      if (peers.length > 1) peers.sort(this.#compare);
      for (const row of peers) this.#offer(partition, row, next.time);
    }
    this.#expire(partition, now);
    const isIdle = waiting.size + timers.size + complete.all.length === 0 && partition.begun.all.length === 1;
    if (isIdle) this.#partitions.delete(key);
  }

  #expire(partition: Partition, now: number): void {
    const { within } = this.node;
    if (within === 0) return;
    const lives = ({ last, startTime }: Attempt): boolean => !last || now - startTime < within;
    if (!partition.begun.all.every(lives)) {
      const live = new Attempts();
      for (const attempt of partition.begun.all) if (lives(attempt)) live.add(attempt);
      partition.begun = live;
    }
    this.#emitComplete(partition, now);
  }

  #offer(partition: Partition, row: Row, time: number): void {
    const number = this.#rows++;
    const begun = new Attempts();
    const complete = new Attempts();
    for (const attempt of partition.begun.all) {
      const { state, last: previous } = attempt;
      const accepts: Accepts = (variable) => {
        const condition = this.#conditions[variable];
        return !condition || condition({ row, number, variable, previous }, time) === true;
      };
      const start = previous ? attempt.start : number;
      const startTime = previous ? attempt.startTime : time;
      for (const { takes: variable, target } of takingMoves(state, accepts)) {
        this.meter.handle(row);
        const last = { row, number, variable, previous };
        (target.moves.length === 0 ? complete : begun).add({ state: target, last, start, startTime });
        const end = endBehind(target, accepts);
        if (end) complete.add({ state: end, last, start, startTime });
        if (!previous && this.node.within > 0) this.#setTimer(partition, time + this.node.within);
      }
      if (!previous) begun.add(this.#fresh);
    }
    partition.begun = begun;
    for (const match of complete.all) partition.complete.add(match);
    this.#emitComplete(partition, time);
  }

  #emitComplete({ begun, complete }: Partition, time: number): void {
    for (
      let match = complete.first;
      match?.last && match.start <= (begun.first?.start ?? NOT_YET);
      match = complete.first
    ) {
      const { start, last } = match;
      const resume = this.#resumeAt(start, last);
      complete.removeFirst();
      for (const attempts of [begun, complete]) attempts.removeBefore(resume);
      this.emit('+I', [...pick(last.row, this.node.keys), ...this.#measures.map((measure) => measure(last, time))]);
    }
  }

  /** The number of the first row at which the next match may begin. */
  #resumeAt(start: number, last: Taken): number {
    const { skip, pattern, place } = this.node;
    if (!('variable' in skip)) return (skip.to === 'next-row' ? start : last.number) + 1;
    const rows = rowsTaken(last).filter(({ variable }) => pattern[variable]?.name === skip.variable);
    const target = rows.at(skip.to === 'first' ? 0 : -1);
    if (target && target.number > start) return target.number;
    const problem = target
      ? 'is the first of a match, which would be found again and again'
      : 'is missing from a match';
    const message = `The row that AFTER MATCH SKIP TO ${skip.to.toUpperCase()} ${skip.variable} names ${problem}, and that fails the job on Flink. Skip to a later variable that every match has.`;
    throw new InvalidSubmission('runtime-error', message, place);
  }
}

/** The attempts, and the rows of the longest: the others share those. */
function rowsHeld({ begun, complete }: Partition): number {
  const longest = Math.max(...[begun, complete].map(({ first }) => rowsTaken(first?.last).length));
  return longest + begun.all.length - 1 + complete.all.length;
}
