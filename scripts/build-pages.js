// Bundles what runs in a browser.
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { licencesOf } from './licences.js';

const OPTIONS = { bundle: true, minify: true, format: 'esm', target: 'es2022', logLevel: 'warning', metafile: true };

/** Each page is a script and a style sheet. The module that reads them looks beside itself, in the source or in dist/. */
const PAGES = {
  'grader/report/html/report.generated': ['grader/report/html/view/main.tsx', 'grader/report/html/view/report.css'],
  'grader/workbench/workbench.generated': ['grader/workbench/page/main.tsx', 'grader/workbench/page/workbench.css'],
};

export async function buildPages(outdir) {
  const entryPoints = Object.entries(PAGES).flatMap(([out, files]) => files.map((file) => ({ in: file, out })));
  const { metafile, outputFiles } = await build({
    ...OPTIONS,
    entryPoints,
    outdir: '.',
    write: false,
    legalComments: 'none',
  });
  for (const { path, text } of outputFiles) {
    // A minified string may hold a raw control character, which a terminal would act on if it were shown a report.
    const code = text.replace(
      /(?![\t\n])\p{Cc}/gu,
      (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
    );
    for (const file of [path, join(outdir, basename(path))]) await writeFile(file, code);
  }
  await writeFile(join(outdir, 'LICENSES-pages.txt'), licencesOf(Object.keys(metafile.inputs)));
}
