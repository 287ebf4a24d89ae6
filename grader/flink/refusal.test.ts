import { expect, test } from 'vitest';
import { InvalidSubmission } from '../model/errors.ts';
import { FlinkCrash, refusalError } from './refusal.ts';

test.each([
  [InvalidSubmission, 'ValidationException', "Column 'x' not found in any table"],
  [InvalidSubmission, 'CodeGenException', 'Unsupported call: REVERSE(INT)'],
  [FlinkCrash, 'CodeGenException', 'Unsupported call: __TEMPORAL_JOIN_LEFT_KEY(INT)'],
  [FlinkCrash, 'NullPointerException', 'Cannot invoke "Object.toString()"'],
  [FlinkCrash, 'CodeGenException', "Mismatch of function's argument data type 'DECIMAL(8, 2)' and actual"],
  [FlinkCrash, 'TableException', 'Temporal table join only support apply FOR SYSTEM_TIME AS OF on the right table.'],
  [FlinkCrash, 'IllegalArgumentException', ''],
  [FlinkCrash, 'UnsupportedOperationException', 'Unmaterialized BinaryRawValueData cannot be compared.'],
])("a crash is not the student's fault: %#", (kind, type, message) => {
  expect(refusalError({ causes: [{ type, message }] }, 'plan')).toBeInstanceOf(kind);
});
