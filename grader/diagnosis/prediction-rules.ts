import { firstSlip } from './predictions/slip.ts';
import { changeLeftOut, needlessRetraction, wrongKindsOfUpdate, wrongPadding } from './predictions/updates.ts';
import { mistimedWindow } from './predictions/windows.ts';
import type { Diagnosis, Failure, Rules } from './rule.ts';

const BY_MODE = {
  append: [mistimedWindow],
  updating: [wrongPadding, wrongKindsOfUpdate, needlessRetraction, changeLeftOut],
};

async function explainFirstSlip(failure: Failure): Promise<Diagnosis | undefined> {
  const slip = await firstSlip(failure);
  if (!slip) return undefined;
  const found = BY_MODE[failure.spec.output.mode].map((rule) => rule(slip, failure)).find(Boolean);
  return found && { ...found, event: slip.event };
}

export const PREDICTION_RULES: Rules = { changelog: [explainFirstSlip], convergence: [explainFirstSlip], state: [] };
