// The code is written by scripts/generate-validators.js, from schemas/.
import type { ValidateFunction } from 'ajv';

export const validateCourse: ValidateFunction;
export const validateSpec: ValidateFunction;
export const validateRubric: ValidateFunction;
