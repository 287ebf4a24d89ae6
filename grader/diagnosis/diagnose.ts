import type { Finding } from '../checks/finding.ts';
import type { Language } from '../course/exercise.ts';
import { PREDICTION_RULES } from './prediction-rules.ts';
import type { Failure, Rules } from './rule.ts';
import { SQL_RULES } from './sql-rules.ts';
import { withoutSharedDate } from './words.ts';

/** An operator's rules bring the sandbox with them, which a query must not wait for. */
async function rulesFor(language: Language): Promise<Rules> {
  if (language === 'ts') return (await import('./operator-rules.ts')).OPERATOR_RULES;
  return language === 'sql' ? SQL_RULES : PREDICTION_RULES;
}

/** Says why a check failed: one finding, or none where no rule has evidence. */
export async function diagnose(failure: Failure): Promise<Finding[]> {
  const { scenario, submission, check } = failure;
  // A diagnosis quotes the scenario's rows.
  if (scenario.origin === 'hidden') return [];
  for (const rule of (await rulesFor(submission.language))[check]) {
    const diagnosis = await rule(failure);
    if (!diagnosis) continue;
    const { code, message, place, event } = diagnosis;
    return [
      { code, message: withoutSharedDate(message), diagnosis: true, ...(event !== undefined && { event }), ...place },
    ];
  }
  return [];
}
