import type { Finding } from '../checks/finding.ts';
import { OPERATOR_RULES } from './operator-rules.ts';
import { PREDICTION_RULES } from './prediction-rules.ts';
import type { Failure } from './rule.ts';
import { SQL_RULES } from './sql-rules.ts';
import { withoutSharedDate } from './words.ts';

const RULES = { sql: SQL_RULES, ts: OPERATOR_RULES, changelog: PREDICTION_RULES };

/** Says why a check failed: one finding, or none where no rule has evidence. */
export async function diagnose(failure: Failure): Promise<Finding[]> {
  const { scenario, submission, check } = failure;
  // A diagnosis quotes the scenario's rows.
  if (scenario.origin === 'hidden') return [];
  for (const rule of RULES[submission.language][check]) {
    const diagnosis = await rule(failure);
    if (!diagnosis) continue;
    const { code, message, place, event } = diagnosis;
    return [
      { code, message: withoutSharedDate(message), diagnosis: true, ...(event !== undefined && { event }), ...place },
    ];
  }
  return [];
}
