// Flags that several commands share.
import { InvalidArgumentError, Option } from 'commander';
import type { EngineChoice } from '../grading/options.ts';
import { DEFAULT_SEED } from '../grading/report.ts';

export interface SharedFlags {
  readonly seed: number;
  readonly engine: EngineChoice;
  readonly rubrics?: string;
}

export function seedOption(): Option {
  return new Option('--seed <number>', 'the seed of the generated scenarios')
    .argParser(wholeNumber)
    .default(DEFAULT_SEED);
}

export function engineOption(): Option {
  return new Option('--engine <name>', 'what runs SQL').choices(['reference', 'flink', 'auto']).default('reference');
}

export function rubricsOption(): Option {
  return new Option('--rubrics <dir>', 'the folder of rubrics (default: rubrics, beside exercises)');
}

export function submissionOption(): Option {
  return new Option('--submission <file or folder>', "the answer (default: the one in the exercise's folder)");
}

export function assignmentOption(): Option {
  return new Option('--assignment <name>', 'only this assignment of course.yaml');
}

export function outputOption(): Option {
  return new Option('--output <file>', 'write to this file, not to standard output');
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Give a whole number, 0 or more.');
  return Number(text);
}

export function portNumber(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number up to 65535.');
  return Number(text);
}
