// What bin/grade.js runs. Compiling would be a third of a cold grade, so V8's code is kept from one run to the next.
import { fileURLToPath } from 'node:url';
import { loadScript } from './code-cache.ts';

/** The parameters that scripts/bundle.js gives the script. */
type Main = (require: NodeJS.Require, importModule: (name: string) => Promise<unknown>, url: string) => void;

const url = new URL('./main.script.js', import.meta.url);
const { value, keep } = loadScript(fileURLToPath(url), fileURLToPath(new URL('../.cache', import.meta.url)));

// V8 compiles a function at its first call, so a run that never got as far as DuckDB, such as --help, has little to keep.
process.on('exit', () => Object.keys(require.cache).some((file) => file.endsWith('duckdb.node')) && keep());

(value as Main)(require, (name) => import(name), url.href);
