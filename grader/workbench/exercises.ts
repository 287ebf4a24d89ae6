import { statSync } from 'node:fs';
import type { Exercise } from '../course/exercise.ts';
import { findSubmission } from '../course/find-submission.ts';
import { loadExercise, rubricFileOf, specFileOf } from '../course/load.ts';
import { kindsOf } from '../course/read-events.ts';
import type { Table } from '../model/table.ts';
import { typeName } from '../model/types.ts';
import type { ExerciseInfo, TableInfo } from './api.ts';
import { readmeOf } from './files.ts';

let current: { exercise: Exercise; stamp: string } | undefined;

/** The same object for as long as its files stay the same, since scenarios and DuckDB's answers are kept with it. */
export function exerciseIn(folder: string, rubrics: string | undefined): Exercise {
  if (current?.exercise.folder === folder && current.stamp === stampOf(current.exercise)) return current.exercise;
  const exercise = loadExercise(folder, { rubrics });
  current = { exercise, stamp: stampOf(exercise) };
  return exercise;
}

/** Field by field, so that nothing else of a spec or a rubric reaches the page. */
export function infoOn(exercise: Exercise): ExerciseInfo {
  const { id, spec, rubric } = exercise;
  const graded = findSubmission(exercise)?.language;
  return {
    id,
    title: spec.title || id,
    readme: readmeOf(exercise),
    hints: rubric?.hints ?? [],
    accepts: spec.accepts,
    language: spec.accepts.find((language) => language === graded) ?? spec.accepts[0] ?? 'sql',
    tables: spec.tables.map(tableInfo),
    scenarios: spec.scenarios.map(({ name }) => name),
  };
}

function tableInfo(table: Table): TableInfo {
  const { name, columns, definitions, watermark } = table;
  return {
    name,
    columns: columns.map((column) => ({ name: column.name, type: typeName(column.type) })),
    computed: definitions.map((one) => one.name).filter((one) => !columns.some((column) => column.name === one)),
    kinds: kindsOf(table),
    hasWatermark: watermark !== undefined,
  };
}

function stampOf(exercise: Exercise): string {
  const files = [specFileOf(exercise.folder), rubricFileOf(exercise)];
  return files.map((file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs).join();
}
