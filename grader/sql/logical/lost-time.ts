// Why a relation has no time attribute, for the refusals that come before there is a stream plan.
import type { Place } from '../../model/errors.ts';
import type { Expr } from '../expressions/expr.ts';
import type { Field, Relation } from './relation.ts';
import { childrenOf, fieldsOf } from './traverse.ts';

/** Follows a time down to what made it a plain timestamp. Undefined where that is not plain to see. */
export function whyNoTimeAttribute(relation: Relation, time: Expr): string | undefined {
  if (time.kind !== 'column') return 'This one is the result of an expression.';
  const isIt = ({ id }: Field): boolean => id === time.index;
  const bound = (place: Place | undefined, other: string): string =>
    `This one is a bound of the window${onLine(place)}, which is a plain timestamp. Only ${other} carries the watermark on to a further step.`;

  if (relation.kind === 'scan') return 'This one has no watermark in its table.';
  if (relation.kind === 'project') {
    const item = relation.items.find(({ field }) => isIt(field));
    return item && whyNoTimeAttribute(relation.input, item.expr);
  }
  if (relation.kind === 'window-assign' && relation.added.some(isIt)) return bound(relation.place, 'window_time');
  if (relation.kind === 'aggregate' && relation.groupWindow?.properties.some(({ field }) => isIt(field))) {
    return bound(relation.place, `${relation.groupWindow.window.kind.toUpperCase()}_ROWTIME`);
  }
  const child = childrenOf(relation).find((input) => fieldsOf(input).some(isIt));
  return child && whyNoTimeAttribute(child, time);
}

/** For the right side of a temporal join, where an aggregate has merged its versions. */
export function whyNoVersions(relation: Relation): string | undefined {
  if (relation.kind === 'project' || relation.kind === 'filter') return whyNoVersions(relation.input);
  if (relation.kind !== 'aggregate' || relation.groupWindow) return undefined;
  return `The GROUP BY or DISTINCT${onLine(relation.place)} merges them into one current row for each group, with no history. Join the versioned table itself, or a view that keeps the latest row of each key with ROW_NUMBER().`;
}

function onLine(place: Place | undefined): string {
  return place ? ` on line ${place.line}` : '';
}
