import type { Exercise } from '../../course/exercise.ts';
import { publicExercise } from './course-files.ts';
import { type Files, jsonFile, merge, under } from './files.ts';
import { graderFiles, packageFiles } from './grader-files.ts';

const STUDENT_GRADER_FOLDER = '.rowkind';

export function studentRepository(exercises: readonly Exercise[]): Files {
  return {
    ...merge(exercises.map(publicExercise)),
    ...under(STUDENT_GRADER_FOLDER, graderFiles()),
    // Each spec's first line names its schema here.
    ...packageFiles('schemas', 'schemas'),
    ...packageFiles('templates/student', ''),
    ...packageFiles('templates/workflows/grade.yml', '.github/workflows/grade.yml'),
    '.gitignore': 'node_modules\n.hints-shown\nreport.html\nrowkind-report.json\n',
    '.gitattributes': `${STUDENT_GRADER_FOLDER}/** -text linguist-generated\n`,
    '.vscode/extensions.json': jsonFile({ recommendations: ['redhat.vscode-yaml'] }),
    '.vscode/settings.json': jsonFile({
      'yaml.schemas': {
        './schemas/spec.schema.json': 'exercises/*/spec.yaml',
        './schemas/rubric.schema.json': 'exercises/*/rubric.yaml',
      },
    }),
    'package.json': jsonFile({
      private: true,
      type: 'module',
      scripts: { test: 'grade exercises' },
      dependencies: { rowkind: `file:${STUDENT_GRADER_FOLDER}` },
    }),
    'tsconfig.json': jsonFile({
      compilerOptions: {
        target: 'es2023',
        module: 'nodenext',
        strict: true,
        noEmit: true,
        skipLibCheck: true,
        types: [],
      },
      include: ['exercises'],
    }),
  };
}
