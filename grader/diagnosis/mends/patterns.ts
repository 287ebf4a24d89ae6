// A MATCH_RECOGNIZE that finds other matches than the batch model, or never gives one up.
import { formatDuration } from '../../model/time.ts';
import type { QueryText } from '../../sql/syntax/query-text.ts';
import { insertion, type Mend } from '../mend.ts';
import { operators } from '../plan.ts';
import { type Diagnosis, type Failure, findingOf } from '../rule.ts';
import { intervalOf } from '../words.ts';

export function otherSkip(query: QueryText): Mend[] {
  return query.find('PATTERN', '(').flatMap(({ from: pattern }) => {
    const after = query.find('AFTER', 'MATCH').findLast(({ from }) => [...query.level(from)].includes(pattern));
    const clause = after && { from: after.from, to: pattern };
    const yours = clause ? query.source(clause).toUpperCase() : 'AFTER MATCH SKIP TO NEXT ROW, the default,';
    const strategies = {
      'TO NEXT ROW': `${yours} uses up rows of a match, so they cannot start another. In the batch model, a row can be in two matches.`,
      'PAST LAST ROW': `${yours} lets rows of a match start another. In the batch model, a row is in one match at most.`,
    };
    return Object.entries(strategies).map(([strategy, message]) => {
      const text = `AFTER MATCH SKIP ${strategy}`;
      const edit = clause ? query.replace(clause, text) : insertion(query, pattern - 1, text);
      return { code: 'wrong-skip-strategy', message, edits: [edit] };
    });
  });
}

export function otherTimeLimit(query: QueryText, failure: Failure): Mend[] {
  const [match] = operators(failure, 'match');
  const [pattern] = query.find('PATTERN', '(');
  const [define] = query.find('DEFINE');
  if (!match || !pattern || !define) return [];
  const close = query.inside(pattern.from + 1).to;
  return failure.model.durations.map((duration) => {
    const edits = [query.replace({ from: close, to: define.from }, `) WITHIN ${intervalOf(duration)}`)];
    const wanted = `The batch model allows less than ${formatDuration(duration)}.`;
    return match.within
      ? { code: 'wrong-within', message: `WITHIN gives a match ${formatDuration(match.within)}. ${wanted}`, edits }
      : { code: 'pattern-without-within', message: `With no WITHIN, a match may take any time. ${wanted}`, edits };
  });
}

export function patternWaitsForEver(failure: Failure): Diagnosis | undefined {
  const match = operators(failure, 'match').find(({ within }) => !within);
  if (!match || !findingOf(failure, 'state-grows')) return undefined;
  const message =
    "The pattern has no WITHIN, so a half-finished match waits for its key's next row for ever. DEFINE is tested only when such a row comes. Only WITHIN lets the watermark give the match up.";
  return { code: 'pattern-without-within', message, place: match.place };
}
