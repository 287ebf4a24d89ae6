// A pattern as the states that Flink's CEP library makes of it. Their shape decides which of two matches comes first.
import type { PatternVariable } from '../../sql/logical/relations/match.ts';

export interface State {
  /** In the order in which they are tried. */
  readonly moves: Move[];
  /** The greedy variables before it, which must all refuse a row before any of its moves is made. */
  readonly refusedBy: number[];
}

export interface Move {
  /** The variable that takes the row, by its position. A move without one leaves the row to its target. */
  readonly takes?: number;
  readonly target: State;
}

/** The start state. The one that has no moves is the end. */
export function automatonOf(pattern: readonly PatternVariable[]): State {
  return pattern.reduceRight((next, variable, position) => statesOf(variable, position, next), newState([]));
}

function newState(moves: Move[]): State {
  return { moves, refusedBy: [] };
}

/** A chain with a state for each row that it can count, which ends in a loop if it has no upper bound. */
function statesOf({ min, max, greedy }: PatternVariable, takes: number, next: State): State {
  const step = (target: State, isOptional: boolean): State =>
    newState([{ takes, target }, ...(isOptional ? [{ target: next }] : [])]);
  const least = Math.max(min, 1);
  let state = next;
  if (Number.isFinite(max)) {
    for (let count = least; count < max; count++) state = step(state, true);
    if (greedy && least < max) next.refusedBy.push(takes);
  } else {
    state = newState([{ target: next }]);
    state.moves.push({ takes, target: state });
    if (greedy) next.refusedBy.push(takes);
  }
  for (let count = 1; count < least; count++) state = step(state, false);
  return step(state, min === 0);
}

/** Tells whether a variable would take the row at hand. */
export type Accepts = (variable: number) => boolean;

/** The moves by which a state can take the row, at once or after passing over optional variables. */
export function takingMoves(start: State, accepts: Accepts): Required<Move>[] {
  const found: Required<Move>[] = [];
  for (let pending = [start], state = pending.pop(); state; state = pending.pop()) {
    if (state.refusedBy.some(accepts)) continue;
    for (const { takes, target } of state.moves) {
      if (takes === undefined) pending.push(target);
      else if (accepts(takes)) found.push({ takes, target });
    }
  }
  return found;
}

/** The end, if only optional variables stand before it. As on Flink, a greedy variable is asked about the row just taken. */
export function endBehind(state: State, accepts: Accepts): State | undefined {
  const next = state.moves.find(({ takes }) => takes === undefined)?.target;
  if (!next || state.refusedBy.some(accepts)) return undefined;
  return next.moves.length === 0 ? next : endBehind(next, accepts);
}
