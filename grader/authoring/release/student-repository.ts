import type { Course } from '../../course/course.ts';
import { decodeText } from '../../course/decode.ts';
import { GRADER_FOLDER, STARTERS_FOLDER } from '../../course/released.ts';
import { isStarterName } from '../../course/starters.ts';
import { publicCourse, publicExercise } from './course-files.ts';
import { type Files, jsonFile, merge, only, under } from './files.ts';
import { graderFiles, packageFiles } from './grader-files.ts';
import type { Handout } from './handout.ts';
import { isPage, linksIn, withoutDeadLinks } from './links.ts';
import { withStudentCommands } from './student-text.ts';

/** The students' part of the manual. Some of the other pages quote solutions. */
const MANUAL = [
  'students',
  'search',
  'workbench',
  'operators',
  'sql',
  'functions',
  'connectors',
  'limits',
  'commands',
].map((name) => `docs/${name}.md`);

/** `earlier` are the paths that earlier releases left in the folder. */
export function studentRepository(handouts: readonly Handout[], course: Course, earlier: readonly string[]): Files {
  const exercises = merge(handouts.map(publicExercise));
  const ids = [...Object.keys(exercises), ...earlier].flatMap(
    (path) => /^exercises\/([^/]+)\/spec\./i.exec(path)?.[1] ?? [],
  );
  const files = {
    ...exercises,
    ...publicCourse(course, ids),
    ...manual(),
    ...under(GRADER_FOLDER, graderFiles()),
    ...merge(
      handouts.map(({ exercise, files }) => under(`${STARTERS_FOLDER}/${exercise.id}`, only(files, isStarterName))),
    ),
    // Each spec's first line names its schema here.
    ...packageFiles('schemas', 'schemas'),
    ...packageFiles('templates/student', ''),
    ...packageFiles('templates/workflows/grade.yml', '.github/workflows/grade.yml'),
    ...settings(),
  };
  return { ...files, ...studentPages(only(files, isPage), [...Object.keys(files), ...earlier]) };
}

/** With the pictures that the pages show. */
function manual(): Files {
  const docs = packageFiles('docs', 'docs');
  const pages = only(docs, (path) => MANUAL.includes(path));
  const linked = Object.entries(pages).flatMap(([page, content]) => linksIn(page, decodeText(content)));
  return { ...pages, ...only(docs, (file) => !isPage(file) && linked.some(({ path }) => path === file)) };
}

/** The pages that must change so that their commands run and their links lead somewhere. */
function studentPages(pages: Files, paths: readonly string[]): Files {
  const exists = (target: string): boolean =>
    target === '.' || paths.some((path) => `${path}/`.normalize().startsWith(`${target}/`.normalize()));
  return merge(
    Object.entries(pages).map(([page, content]) => {
      const text = decodeText(content);
      const mended = withoutDeadLinks(page, withStudentCommands(text), exists);
      return mended === text ? {} : { [page]: mended };
    }),
  );
}

function settings(): Files {
  return {
    '.gitignore': 'node_modules\npackage-lock.json\n.hints-shown\nreport.html\nrowkind-report.json\n',
    '.gitattributes': `${GRADER_FOLDER}/** -text linguist-generated\n`,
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
      dependencies: { rowkind: `file:${GRADER_FOLDER}` },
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
