// Compiles the published JSON Schemas to plain code: compiling them at each start would cost 80 ms.
import { readdir, readFile } from 'node:fs/promises';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';

export async function generateValidators() {
  const ajv = new Ajv({
    code: { source: true, esm: true },
    allErrors: true,
    verbose: true,
    // Text such as 007 is a number to YAML. The readers go by the text as typed.
    coerceTypes: true,
    strictTypes: false,
    inlineRefs: false,
  });
  for (const file of await readdir('schemas')) ajv.addSchema(JSON.parse(await readFile(`schemas/${file}`, 'utf8')));
  const contents = standaloneCode(ajv, {
    validateCourse: 'course.schema.json',
    validateSpec: 'spec.schema.json',
    validateRubric: 'rubric.schema.json',
  });
  await build({
    stdin: { contents, resolveDir: '.' },
    outfile: 'grader/course/validators.generated.js',
    bundle: true,
    format: 'esm',
    logLevel: 'warning',
  });
}
