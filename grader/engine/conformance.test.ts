import { expect, test } from 'vitest';
import { flinkOutcome, recordedCases, referenceOutcome } from './testing/recorded-cases.ts';

for (const recorded of recordedCases()) {
  test(recorded.name, async () => {
    expect(await referenceOutcome(recorded)).toEqual(flinkOutcome(recorded));
  });
}
