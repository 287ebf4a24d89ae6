import { InvalidSubmission } from '../../model/errors.ts';
import type { Call, Keyword } from './ast.ts';

/** IGNORE NULLS or RESPECT NULLS becomes the last argument of ARRAY_AGG. Behind LAG, Flink reads it and drops it. */
export function withNullTreatment(call: Call, treatment: Keyword | null): Call {
  if (!treatment || call.name === 'LAG' || call.name === 'LEAD') return call;
  if (call.name === 'ARRAY_AGG' && call.filter) {
    const message = `Flink takes no FILTER behind ${treatment.text}. Remove ${treatment.text}, and let the FILTER test for NULL.`;
    throw new InvalidSubmission('wrong-arguments', message, treatment.place);
  }
  if (call.name === 'ARRAY_AGG') return { ...call, args: [...call.args, treatment] };
  const always = /^(FIRST|LAST)_VALUE$/.test(call.name) ? ', which always skips NULLs' : '';
  const message = `Flink takes no ${treatment.text} behind ${call.name}${always}. Remove it.`;
  throw new InvalidSubmission('wrong-arguments', message, treatment.place);
}
