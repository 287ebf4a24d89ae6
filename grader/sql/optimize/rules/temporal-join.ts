import { InvalidSubmission } from '../../../model/errors.ts';
import { equalitiesOf } from '../../logical/equalities.ts';
import { whyNoVersions } from '../../logical/lost-time.ts';
import type { Relation } from '../../logical/relation.ts';
import type { Scan } from '../../logical/relations/scan.ts';
import { childrenOf, versionTimes } from '../../logical/traverse.ts';
import type { Rule } from '../rewrite.ts';

/** Rewrites nothing. Flink refuses these joins in event time early, even where a later rule would drop them. */
export const checkTemporalJoin: Rule = (join) => {
  if (join.kind !== 'join' || join.asOf?.type.timeAttribute !== 'rowtime') return undefined;
  const { asOf } = join;
  const refuse = (code: string, message: string): InvalidSubmission => new InvalidSubmission(code, message, join.place);
  const source = firstScan(join.right)?.source;
  const table = source?.table ?? 'the right side';
  if (equalitiesOf(join).length === 0) {
    throw refuse(
      'temporal-join-without-equality',
      `A temporal join finds a version by its key, so its ON needs an equality on the primary key of ${table}. A WHERE does not count.`,
    );
  }
  const [time, secondTime] = versionTimes(join);
  if (source?.source === 'lookup') {
    throw refuse(
      'lookup-join-in-event-time',
      `${table} is a lookup table: it holds only its current rows, with no history to read as of ${asOf.name}. ` +
        'Join a versioned table, with a primary key and a watermark, or look up as of a PROCTIME() column.',
    );
  }
  if (!time || secondTime) {
    throw refuse(
      'temporal-join-without-watermark',
      `A temporal join needs to know when each version of ${table} begins, and it has ${time ? 'more than one' : 'no'} event time here. ` +
        ((!time && whyNoVersions(join.right)) ||
          'A versioned table needs a WATERMARK on its time column, and a view must select that column as it is.'),
    );
  }
  if (time.type.kind !== asOf.type.kind) {
    throw refuse(
      'time-types-differ',
      `${asOf.name} is a ${asOf.type.kind} and ${time.name} a ${time.type.kind}. Both event times need the same type.`,
    );
  }
  return undefined;
};

/** Rewrites nothing. It comes after the rules that drop what has no rows, since Flink does not mind such a subquery. */
export const checkCorrelation: Rule = (join) => {
  if (join.kind !== 'join' || !join.staysCorrelated) return undefined;
  const message =
    'Flink cannot plan a subquery that reads the outer row together with a temporal or lookup join. Write the subquery as a JOIN.';
  throw new InvalidSubmission('correlated-subquery', message, join.place);
};

function firstScan(relation: Relation): Scan | undefined {
  const [child] = childrenOf(relation);
  return relation.kind === 'scan' ? relation : child && firstScan(child);
}
