import type { Finding } from '../checks/finding.ts';
import { OPERATOR_RULES } from './operator-rules.ts';
import type { Failure } from './rule.ts';
import { SQL_RULES } from './sql-rules.ts';
import { withoutSharedDate } from './words.ts';

/** Says why a check failed: one finding, or none where no rule has evidence. */
export function diagnose(failure: Failure): Finding[] {
  const { scenario, submission, check } = failure;
  // A diagnosis quotes the scenario's rows.
  if (scenario.origin === 'hidden') return [];
  const rules = submission.language === 'sql' ? SQL_RULES : OPERATOR_RULES;
  for (const rule of rules[check]) {
    const diagnosis = rule(failure);
    if (!diagnosis) continue;
    const { code, message, place, event } = diagnosis;
    return [
      { code, message: withoutSharedDate(message), diagnosis: true, ...(event !== undefined && { event }), ...place },
    ];
  }
  return [];
}
